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

/// A position in Operators.def.
enum class Operator : uint8_t {};

struct OperatorFacts {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  /// An example, as statements of C.
  llvm::StringRef Before, After;
  /// What it does not mutate.
  llvm::StringRef Leaves;
};

const OperatorFacts &facts(Operator Op);
inline llvm::StringRef name(Operator Op) { return facts(Op).Name; }
std::vector<std::string> setsOf(Operator Op);
std::vector<std::string> aliasesOf(Operator Op);
bool isMothras(Operator Op);

/// The operators that \p List names, directly or through sets, in their own
/// order. Commas separate the names, case does not matter, and a name after `-`
/// is taken out.
llvm::Expected<std::vector<Operator>> parseOperators(llvm::StringRef List);

} // namespace fep

#endif
