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

/// Visits the header and then each row. A row must have as many fields as the
/// header, and must start with a test's name that no other row has. Empty rows
/// are skipped, and a table with no other rows is an error.
llvm::Error readTestTable(const std::string &Path, FieldVisitor OnHeader,
                          FieldVisitor OnRow);

/// The column that says what each row is about.
enum class KeyColumn : uint8_t {
  /// The key column is the first, and no two rows have the same key.
  First,
  /// The key column may stand anywhere. Visitors get it first, and then the
  /// other columns in their order. No two rows have the same key.
  Anywhere,
  /// The key column may stand anywhere, and visitors get it in its own
  /// position. Keys may repeat.
  Repeating,
};

/// What each row of a table is.
struct RowKind {
  /// The key column's name, by which the header is found.
  std::string Key;
  std::string Noun;
  KeyColumn Place = KeyColumn::First;
};

/// Like `readTestTable`, for a table whose rows are not tests or whose key
/// column is elsewhere. \p Separator, if given, receives the character that
/// separates the fields.
llvm::Error readKeyedTable(const std::string &Path, const RowKind &Kind,
                           FieldVisitor OnHeader, FieldVisitor OnRow,
                           char *Separator = nullptr);

} // namespace fep

#endif
