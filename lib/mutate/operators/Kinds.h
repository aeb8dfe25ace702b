// Tells the kinds of a function's mutants, from the names of what it calls and
// from the shape of its code. docs/reports.md gives the rules.

#ifndef FEP_MUTATE_OPERATORS_KINDS_H
#define FEP_MUTATE_OPERATORS_KINDS_H

#include "model/Choice.h"
#include "mutate/operators/Mutation.h"
#include "mutate/standalone/Rewriting.h"

namespace fep {

class Kinds {
public:
  Kinds(const Function &F, const Tokens &Stream, const Rewriter &Spelling);

  MutantKind of(const Change &C) const;
  /// Why \p Wanted leaves \p C out, if its kind or a call around it is the
  /// cause.
  std::optional<Exclusion> exclusionOf(const Change &C,
                                       const Choice &Wanted) const;

private:
  /// An assignment, or a variable's initializer.
  struct Write {
    unsigned Token;
    const clang::Expr *Value;
    const Node *At;
  };

  /// The function that \p N calls, and the macros that \p N is a part of.
  llvm::SmallVector<llvm::StringRef, 2> namesAt(const Node &N) const;
  std::string textOf(const clang::Expr &E) const;
  void findWrites();
  /// What \p Place was last given before the token \p Before, or null. Where a
  /// branch may pass that by, it is the place itself.
  const clang::Expr *lastWrite(const clang::Expr &Place, unsigned Before) const;
  bool comesFromAllocation(const clang::Expr &E, unsigned Before) const;
  /// Whether \p Condition is \p Outcome only when an allocation has failed.
  bool meansFailure(const clang::Expr &Condition, bool Outcome,
                    unsigned Before) const;
  bool isFresh(const clang::Expr &Place, unsigned Before) const;
  bool restsOnZeroFill(const Change &C) const;

  MutantKind ownKind(const Node &N) const;
  MutantKind kindOfParts(const Node &N) const;
  void markFailures();
  void markAll(const Node &N, MutantKind Kind);

  const Function &F;
  const Tokens &Stream;
  const Rewriter &Spelling;
  /// By the text of what is written to, in order.
  llvm::StringMap<std::vector<Write>> Writes;
  /// For each node.
  std::vector<MutantKind> Of;
};

} // namespace fep

#endif
