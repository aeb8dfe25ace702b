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

/// Parses \p Text as a number whose fraction follows \p DecimalMark, which is a
/// point or a comma. The digits may be grouped in threes by the other of those
/// two marks, by a space or by an apostrophe.
std::optional<double> parseDecimal(llvm::StringRef Text, char DecimalMark);

/// Parses a number that is known to be below 1,000, so that a point or a comma
/// can only be its decimal mark.
std::optional<double> parseSmallDecimal(llvm::StringRef Text);

/// Works out the decimal mark of \p Column, in a table whose fields are
/// separated by \p Separator. A cell such as `0,5` settles the question. Fails
/// if two cells disagree, or if a comma could mark either decimals or
/// thousands.
llvm::Expected<char> decimalMarkOf(llvm::ArrayRef<NumberCell> Column,
                                   char Separator);

} // namespace fep

#endif
