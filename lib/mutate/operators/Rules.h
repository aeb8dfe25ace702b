// The rules: the functions that make the mutants of the operators in
// model/Operators.def. One rule may serve several operators.
//
// The top of model/Operators.def lists every step of adding an operator, with
// its test and its entry in the manual. If the operator needs a new rule:
//
// 1. Declare it here, and define it in the file that its section names. It
//    takes the `Site` (Site.h) at which the operator's condition holds.
// 2. Make each mutant with `S.addExpression` or `S.replaceStatement`.
//    `addExpression` takes edits of tokens and the node's new type, and drops
//    the mutant if that type does not fit the node's place. It does not look
//    inside the node: check an operand that you move with `retype`
//    (mutate/syntax/Typing.h). Use `S.add` with patches for any other change
//    to statements.
// 3. Give `addExpression` a `Meaning` (Mutation.h). `meaning::Compiled{}` suits
//    any edit. The other meanings let the runtime evaluate the mutant without
//    compiling it, and must do exactly what the edits do.
// 4. Where the rule leaves a site alone for a reason that a user could not
//    guess, say why with `S.skip`.
//
// A rule must make only mutants that compile, since one schema holds them all.
// `breakToContinue` is a model for statements, and `rotateSubscripts` for
// expressions.

#ifndef FEP_MUTATE_OPERATORS_RULES_H
#define FEP_MUTATE_OPERATORS_RULES_H

#include "mutate/operators/Site.h"

namespace fep {

// OperatorRules.cpp: rules that change an operator or a call, or move operands.

inline constexpr clang::BinaryOperatorKind
    Arithmetic[] = {clang::BO_Add, clang::BO_Sub, clang::BO_Mul, clang::BO_Div,
                    clang::BO_Rem},
    Bitwise[] = {clang::BO_And, clang::BO_Or, clang::BO_Xor},
    Logical[] = {clang::BO_LAnd, clang::BO_LOr},
    Relational[] = {clang::BO_LT, clang::BO_GT, clang::BO_LE,
                    clang::BO_GE, clang::BO_EQ, clang::BO_NE},
    Shift[] = {clang::BO_Shl, clang::BO_Shr},
    ArithmeticAssignment[] = {clang::BO_AddAssign, clang::BO_SubAssign,
                              clang::BO_MulAssign, clang::BO_DivAssign,
                              clang::BO_RemAssign},
    BitwiseAssignment[] = {clang::BO_AndAssign, clang::BO_OrAssign,
                           clang::BO_XorAssign},
    ShiftAssignment[] = {clang::BO_ShlAssign, clang::BO_ShrAssign},
    PlainAssignment[] = {clang::BO_Assign};

void useOperators(Site &S, llvm::ArrayRef<clang::BinaryOperatorKind> Family);
void useOtherArithmetic(Site &S);
void deleteOperator(Site &S);
void deleteOperands(Site &S, bool (Site::*IsDeleted)() const);
void changeIncrement(Site &S);
void incrementTarget(Site &S);
void useCasts(Site &S);
void rotateSequence(Site &S);
void rotateSubscripts(Site &S);

// ValueRules.cpp

/// Puts the text around the site.
void wrap(Site S, clang::QualType Type, std::string Before, std::string After,
          std::string Replacement, Meaning Means,
          std::optional<TokenRange> Shown = std::nullopt);
void prefix(Site S, clang::UnaryOperatorKind Kind);
void negateParts(Site &S, clang::UnaryOperatorKind Kind);
void negateCondition(Site &S);
void nudge(Site &S);
void insertUnary(Site &S);
void useAbsolute(Site &S);
void trapSigns(Site &S);
void trapBranches(Site &S);
void trapCase(Site &S);

// OperandRules.cpp

enum class Among : uint8_t { Globals, Locals, Both };

void useVariables(Site &S, Among Where);
/// Offers those of \p Variables that `areCompatible` with the site.
void useCompatibleVariables(Site &S,
                            llvm::ArrayRef<const clang::VarDecl *> Variables);
void useValues(Site &S, llvm::ArrayRef<Constant> Values);
void useFields(Site &S);
void useElements(Site &S);
void useConstants(Site &S);
void useRequiredConstants(Site &S);
void useNearConstants(Site &S);

// InterfaceRules.cpp

enum class InterfaceSet : uint8_t { Parameters, Used, Locals, Unused };

/// Whether both types are integers, or both are reals, or they are the same
/// with arrays taken as pointers.
bool areCompatible(clang::QualType One, clang::QualType Other,
                   const clang::ASTContext &Context);
bool isDirect(const Site &S);
bool isIndirect(const Site &S);
bool startsBlock(const Site &S);
bool isNamedCall(const Site &S);
bool isArgument(const Site &S);

void useInterfaceSet(Site &S, InterfaceSet Which);
void useOwnConstants(Site &S);
void useOtherRequired(Site &S);
void stepValue(Site &S);
/// Applies \p Kind if the site is a value of a type that takes it.
void negateIf(Site &S, clang::UnaryOperatorKind Kind);
void trapBlock(Site &S);
void trapEdges(Site &S);
void useRequiredArguments(Site &S);
void nudgeArgument(Site &S);
void swapArguments(Site &S, bool AreCompatible);
void deleteArgument(Site &S);
void deleteCall(Site &S);

// PerturbationRules.cpp

void perturbState(Site &S);

// StatementRules.cpp

void trapStatement(Site &S);
void deleteStatement(Site &S);
void useReturns(Site &S);
void useLabels(Site &S);
void breakToContinue(Site &S);
void jumpInOuterLoops(Site &S);
void testAfterBody(Site &S);
void testBeforeBody(Site &S);
/// Counts a loop's trips. Once \p Trips trips are done, each later trip runs
/// the statement \p Jump at the start of the body.
void limitTrips(Site &S, unsigned Trips, llvm::StringRef Jump);
void moveBrace(Site &S);

} // namespace fep

#endif
