#include "support/Csv.h"

namespace fep {

/// Text that already looks guarded, such as C's `'-'`, gets a guard too. So a
/// reader never has to guess whether an apostrophe is a guard.
static bool needsGuard(llvm::StringRef Text) {
  return Text.ltrim('\'').ltrim(' ').find_first_of("=+-@\t\r") == 0;
}

std::string csvField(llvm::StringRef Text) {
  std::string Field = needsGuard(Text) ? "'" : "";
  for (const char C : Text)
    Field.append(C == '"' ? 2 : 1, C);
  // Some spreadsheets split at semicolons and tabs, and readers trim spaces.
  if (Text.find_first_of(",;\t\"\r\n") != llvm::StringRef::npos ||
      Text != Text.trim())
    return '"' + Field + '"';
  return Field;
}

llvm::StringRef withoutFormulaGuard(llvm::StringRef Field) {
  return Field.starts_with("'") && needsGuard(Field) ? Field.drop_front()
                                                     : Field;
}

} // namespace fep
