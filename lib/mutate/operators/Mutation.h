// What an operator makes, and what it has to work with.
//
// An operator says what a mutant is by editing tokens. Where it can, it also
// says so in the runtime's terms, which saves compiling the mutant. That is a
// shortcut only: any edit of an expression can be compiled, and the schema
// decides. An edit of statements comes with the patches that do the same.

#ifndef FEP_MUTATE_OPERATORS_MUTATION_H
#define FEP_MUTATE_OPERATORS_MUTATION_H

#include "contract/abi.h"
#include "model/Operator.h"
#include "mutate/syntax/Typing.h"
#include <variant>

namespace fep {

/// Where a schema can run other code, at a statement.
enum class Hook : uint8_t {
  Instead,
  Before,
  /// When it ends without a jump. A block's is within its braces.
  After,
};

/// Statements of C that a schema runs at a hook, for one mutant.
struct Patch {
  const Node *At;
  Hook Where;
  std::string Code;
  /// The statement whose `startLabel` or `endLabel` the code goes to.
  const Node *Target = nullptr;
};

std::string startLabel(const Node &Statement);
std::string endLabel(const Node &Statement);
/// An `int` that the patches of a function may use as they like.
inline constexpr llvm::StringLiteral TripCounter = "__fep_trips";

namespace meaning {
/// Only the edit says.
struct Compiled {};
/// The same operands under another binary or assignment operator.
struct Operation {
  clang::BinaryOperatorKind Kind;
  /// The size of the elements, where it adds to a pointer.
  uint64_t Scale;
};
struct Increment {
  bool IsUp;
  bool IsPostfix;
};
struct Cast {
  clang::QualType Type;
};
/// One of the node's children, alone.
struct Operand {
  unsigned Index;
};
/// One of the runtime's operators, on the node's own value.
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
/// What another expression of the function would give here.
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
  /// For a statement, what tells this from the operator's other changes to it.
  /// It goes into the id, so it holds none of the statement's own code.
  std::string Variant = {};
};

struct Mutation {
  Operator Op;
  /// One, or one for each copy that a system macro makes of its argument.
  llvm::SmallVector<Change, 1> Changes;

  /// Of all changes, sorted.
  std::vector<TokenEdit> edits() const;
};

struct MutantSink {
  /// Returns whether to go on.
  llvm::function_ref<bool(Mutation &&)> Add;
  /// Hears why an operator leaves the code at a token alone.
  llvm::function_ref<void(unsigned Token, std::string Reason)> Skip;
};

/// Gives \p Sink the mutants of \p F under \p Operators, in the order of its
/// nodes. \p Globals are the variables defined above it.
void mutate(const Function &F, const Tokens &Stream,
            llvm::ArrayRef<Operator> Operators,
            llvm::ArrayRef<const clang::VarDecl *> Globals, uint64_t Seed,
            const MutantSink &Sink);

} // namespace fep

#endif
