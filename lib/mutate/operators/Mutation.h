// What an operator makes, and the function that applies the operators.
//
// An operator defines a mutant by editing tokens. Where it can, it also gives
// the edit's *meaning* in the runtime's terms, which saves compiling the
// mutant. The meaning is only a shortcut: any edit of an expression can be
// compiled, and the schema decides which way to go. An edit of statements comes
// with *patches*, which do the same thing within a schema.

#ifndef FEP_MUTATE_OPERATORS_MUTATION_H
#define FEP_MUTATE_OPERATORS_MUTATION_H

#include "contract/abi.h"
#include "model/Operator.h"
#include "mutate/coverage/Components.h"
#include "mutate/operators/Calls.h"
#include "mutate/syntax/Typing.h"
#include <variant>

namespace fep {

/// The places at a statement where a schema can run a mutant's code.
enum class Hook : uint8_t {
  Instead,
  Before,
  /// When the statement ends without a jump. For a block, this hook is inside
  /// the closing brace.
  After,
};

/// Statements of C that a schema runs at a hook, for one mutant.
struct Patch {
  const Node *At;
  Hook Where;
  std::string Code;
  /// The statement whose `startLabel` or `endLabel` the code jumps to, if any.
  const Node *Target = nullptr;
};

std::string startLabel(const Node &Statement);
std::string endLabel(const Node &Statement);
/// An `int` that the patches of a function may use as they like.
inline constexpr llvm::StringLiteral TripCounter = "__fep_trips";

namespace meaning {
/// The runtime has no term for the change, so its edit must be compiled.
struct Compiled {};
/// The node keeps its operands, under another binary or assignment operator.
struct Operation {
  clang::BinaryOperatorKind Kind;
  /// The size of an element, if the operation adds to a pointer.
  uint64_t Scale;
};
struct Increment {
  bool IsUp;
  bool IsPostfix;
};
struct Cast {
  clang::QualType Type;
};
/// The node is replaced by one of its children.
struct Operand {
  unsigned Index;
};
/// One of the runtime's operators is applied to the node's own value.
struct Applied {
  fep_op Op;
  uint64_t Number = 0;
};
struct Variable {
  const clang::VarDecl *Declaration;
};
struct Field {
  const clang::FieldDecl *Declaration;
};
/// The node is replaced by a copy of another expression of the function.
struct Copy {
  const Node *Of;
};
struct Value {
  clang::QualType Type;
  uint64_t Bits;
};
struct Deletion {};
struct Trap {};
struct Patches {
  std::vector<Patch> All;
};
} // namespace meaning

using Meaning =
    std::variant<meaning::Compiled, meaning::Operation, meaning::Increment,
                 meaning::Cast, meaning::Operand, meaning::Applied,
                 meaning::Variable, meaning::Field, meaning::Copy,
                 meaning::Value, meaning::Deletion, meaning::Trap,
                 meaning::Patches>;

/// A mutant at one node.
struct Change {
  const Node *At = nullptr;
  Meaning Means;
  Retyping Types;
  std::vector<TokenEdit> Edits;
  /// The tokens that reports name as the original, and what they become.
  TokenRange Shown;
  std::string Replacement;
  /// For a statement, a text that tells this change from the operator's other
  /// changes to that statement. It goes into the mutant's id, so it holds none
  /// of the statement's own code.
  std::string Discriminator = {};
};

struct Mutation {
  Operator Op;
  /// Usually one change. If a system macro copies its argument, there is one
  /// for each copy.
  llvm::SmallVector<Change, 1> Changes;

  /// For a mutant of a callee: the call that it acts for, and all of the
  /// callee's.
  const CallSite *Serves = nullptr;
  llvm::ArrayRef<CallSite> Calls = {};

  /// The edits of all the changes, sorted. They do not tie it to its call.
  std::vector<TokenEdit> edits() const;
  /// The edits for a copy of \p Whole, whose recursive calls must hand the
  /// token on.
  std::vector<TokenEdit> editsOf(const Node &Whole) const;
};

/// The call that \p M, a mutant of \p In by an interface operator, is about.
Connection connectionOf(const Mutation &M, const Function &In,
                        const Tokens &Stream);

struct MutantSink {
  /// Receives each mutant, and returns whether to go on making them.
  llvm::function_ref<bool(Mutation &&)> Add;
  /// Receives the reason why an operator leaves the code at a token alone.
  llvm::function_ref<void(unsigned Token, std::string Reason)> Skip;
};

/// What the interface operators must know of a function.
struct FunctionInterface {
  const Components &Parts;
  llvm::ArrayRef<CallSite> Calls;
};

/// Gives \p Sink the mutants that \p Operators make of \p F, in the order of
/// its nodes. \p Globals are the variables that are defined above the function.
/// The interface operators need \p Seen.
void mutate(const Function &F, const Tokens &Stream,
            llvm::ArrayRef<Operator> Operators,
            llvm::ArrayRef<const clang::VarDecl *> Globals, uint64_t Seed,
            const MutantSink &Sink, const FunctionInterface *Seen = nullptr);

} // namespace fep

#endif
