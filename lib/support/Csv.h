// Writes and reads text in CSV fields.
//
// A spreadsheet runs a field that starts with `=`, `+`, `-` or `@` as a
// formula. Such text gets an apostrophe in front as a *guard*, which fep's own
// readers take off again.

#ifndef FEP_SUPPORT_CSV_H
#define FEP_SUPPORT_CSV_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// \p Text as one field: guarded, and quoted where it has to be.
std::string csvField(llvm::StringRef Text);

/// The text of an unquoted field, without the guard that `csvField` added.
llvm::StringRef withoutFormulaGuard(llvm::StringRef Field);

} // namespace fep

#endif
