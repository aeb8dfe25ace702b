// Reads a CSV file with a row for each test.
//
// Its header is the first line that starts with the field `test`, and the
// comma, semicolon or tab after that word separates all fields.

#ifndef FEP_EXCHANGE_TESTTABLE_H
#define FEP_EXCHANGE_TESTTABLE_H

#include "exchange/Lines.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep {

using FieldVisitor =
    llvm::function_ref<llvm::Error(FileLine, llvm::ArrayRef<std::string>)>;

/// Each row has as many fields as the header, and the first is a test's name
/// that no other row has. Empty rows are skipped, and there is at least one
/// that is not.
llvm::Error readTestTable(const std::string &Path, FieldVisitor OnHeader,
                          FieldVisitor OnRow);

/// What each row of a table is.
struct RowKind {
  /// The header's first field.
  std::string Key;
  std::string Noun;
  /// Otherwise that field may stand anywhere in the header, and rows may
  /// repeat.
  bool IsKeyed = true;
};

/// The same for a table with other rows than tests.
llvm::Error readKeyedTable(const std::string &Path, const RowKind &Kind,
                           FieldVisitor OnHeader, FieldVisitor OnRow);

} // namespace fep

#endif
