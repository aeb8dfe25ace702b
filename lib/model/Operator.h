// The mutation operators by name, and the lists in which users choose them.

#ifndef FEP_MODEL_OPERATOR_H
#define FEP_MODEL_OPERATOR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace fep {

/// Tells `fep-instrument` which operators to build in.
inline constexpr const char *OperatorsVariable = "FEP_OPERATORS";
inline constexpr const char *DefaultOperators = "default";

enum class Operator : uint8_t {
#define OPERATOR(Name, Summary) Name,
#include "model/Operators.def"
};

llvm::StringRef name(Operator Op);
llvm::StringRef summary(Operator Op);

/// The operators that \p List names, directly or through sets, in their own
/// order. Commas separate the names, and case does not matter.
llvm::Expected<std::vector<Operator>> parseOperators(llvm::StringRef List);

} // namespace fep

#endif
