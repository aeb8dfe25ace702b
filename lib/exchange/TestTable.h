// Reads a CSV file with a row for each test.
//
// Its header is the first line that starts with the field `test`, and the
// comma, semicolon or tab after that word separates all fields.

#ifndef FEP_EXCHANGE_TESTTABLE_H
#define FEP_EXCHANGE_TESTTABLE_H

#include "support/Lines.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep {

using FieldVisitor =
    llvm::function_ref<llvm::Error(FileLine, llvm::ArrayRef<std::string>)>;

/// Each row has as many fields as the header, and the first is a test's name
/// that no other row has. Empty rows are skipped, and there is at least one
/// that is not.
llvm::Error readTestTable(const std::string &Path, FieldVisitor OnHeader,
                          FieldVisitor OnRow);

/// The column that says what each row is about.
enum class KeyColumn : uint8_t {
  /// It is the first, and no two rows have the same key.
  First,
  /// It may stand anywhere. Visitors get it first, and the others in their
  /// order. No two rows have the same key.
  Anywhere,
  /// It may stand anywhere, and stays there. Keys may repeat.
  Repeating,
};

/// What each row of a table is.
struct RowKind {
  /// The key column's name, by which the header is found.
  std::string Key;
  std::string Noun;
  KeyColumn Place = KeyColumn::First;
};

/// The same for a table with other rows than tests, or another key column.
/// \p Separator, if given, receives the character that parts the fields.
llvm::Error readKeyedTable(const std::string &Path, const RowKind &Kind,
                           FieldVisitor OnHeader, FieldVisitor OnRow,
                           char *Separator = nullptr);

} // namespace fep

#endif
