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

/// An operator is its position in Operators.def.
enum class Operator : uint8_t {};

struct OperatorFacts {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  /// An example: C statements, and one of the operator's mutants of them.
  llvm::StringRef Before, After;
  /// What the operator leaves alone.
  llvm::StringRef Leaves;
};

const OperatorFacts &facts(Operator Op);
inline llvm::StringRef name(Operator Op) { return facts(Op).Name; }
std::vector<std::string> setsOf(Operator Op);
std::vector<std::string> aliasesOf(Operator Op);
bool isMothras(Operator Op);
bool isOfInterface(Operator Op);
/// Whether \p Op's mutants act only while their function serves one call.
bool changesCallee(Operator Op);

/// Returns the operators that \p List names, directly or through sets, in the
/// order of Operators.def. Commas separate the names, and case does not matter.
/// A name that starts with `-` is taken out of the result.
llvm::Expected<std::vector<Operator>> parseOperators(llvm::StringRef List);

} // namespace fep

#endif
