// What an operator makes, and what it has to work with.
//
// An operator says what a mutant is by editing tokens. Where it can, it also
// says so in the runtime's terms, which saves compiling the mutant. That is a
// shortcut only: any edit can be compiled, and the schema decides.

#ifndef FEP_MUTATE_MUTATION_H
#define FEP_MUTATE_MUTATION_H

#include "model/Operator.h"
#include "mutate/Typing.h"
#include <variant>

namespace fep {

/// A constant that can be written anywhere in a function.
struct Constant {
  /// As reports show it.
  std::string Name;
  /// As a primary expression.
  std::string Code;
  clang::QualType Type;
  /// As the runtime holds it, if it can.
  uint64_t Bits = 0;
};

namespace meaning {
/// Only the edit says.
struct Compiled {};
/// The same operands under another binary or assignment operator.
struct Operation {
  clang::BinaryOperatorKind Kind;
};
struct Variable {
  const clang::VarDecl *Declaration;
};
struct Value {
  clang::QualType Type;
  uint64_t Bits;
};
struct Negation {};
struct Nudge {
  int By;
};
struct Deletion {};
struct Trap {};
} // namespace meaning

using Meaning =
    std::variant<meaning::Compiled, meaning::Operation, meaning::Variable,
                 meaning::Value, meaning::Negation, meaning::Nudge,
                 meaning::Deletion, meaning::Trap>;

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
            llvm::ArrayRef<const clang::VarDecl *> Globals,
            const MutantSink &Sink);

} // namespace fep

#endif
