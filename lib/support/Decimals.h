// Numbers as spreadsheets write them: `1234.5`, `1234,5`, `1,234.5`, `1.234,5`
// and `1 234,5`.

#ifndef FEP_SUPPORT_DECIMALS_H
#define FEP_SUPPORT_DECIMALS_H

#include "support/Lines.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace fep {

struct NumberCell {
  FileLine At;
  std::string Text;
};

/// \p Text as a number whose fraction follows \p DecimalMark, which is a point
/// or a comma. The other of the two, a space or an apostrophe may group its
/// digits in threes.
std::optional<double> parseDecimal(llvm::StringRef Text, char DecimalMark);

/// The same with either mark, for a number that cannot be in the thousands.
std::optional<double> parseSmallDecimal(llvm::StringRef Text);

/// The decimal mark of a column, in a table whose fields \p Separator parts.
/// A cell such as `0,5` settles it. Fails if two cells disagree, or if a comma
/// may be a decimal mark as well as a mark of thousands.
llvm::Expected<char> decimalMarkOf(llvm::ArrayRef<NumberCell> Column,
                                   char Separator);

} // namespace fep

#endif
