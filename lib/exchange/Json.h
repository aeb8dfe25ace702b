// Reads the JSON files that `fep export` writes.

#ifndef FEP_EXCHANGE_JSON_H
#define FEP_EXCHANGE_JSON_H

#include "exchange/TestTable.h"
#include "llvm/Support/JSON.h"

namespace fep {

llvm::Expected<llvm::json::Object> readJsonObject(const std::string &Path);

/// Visits a matrix as `readTestTable` would the same in CSV, with no lines.
llvm::Error readJsonMatrix(const std::string &Path, FieldVisitor OnHeader,
                           FieldVisitor OnRow);

} // namespace fep

#endif
