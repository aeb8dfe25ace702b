// Reads the JSON files that `fep export` writes.

#ifndef FEP_EXCHANGE_JSON_H
#define FEP_EXCHANGE_JSON_H

#include "exchange/TestTable.h"
#include "llvm/Support/JSON.h"

namespace fep {

llvm::Expected<llvm::json::Object> readJsonObject(const std::string &Path);

/// Visits a matrix in JSON as `readTestTable` visits one in CSV, except that
/// the visitors get no line numbers.
llvm::Error readJsonMatrix(const std::string &Path, FieldVisitor OnHeader,
                           FieldVisitor OnRow);

} // namespace fep

#endif
