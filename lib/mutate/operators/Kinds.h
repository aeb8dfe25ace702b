// Works out the `MutantKind` of a function's mutants, from the names that the
// function calls and from the shape of its code. docs/reports.md gives the
// rules.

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
  /// Returns the exclusion if \p Wanted leaves \p C out because of its kind, or
  /// because of a call around it.
  std::optional<Exclusion> exclusionOf(const Change &C,
                                       const Choice &Wanted) const;

private:
  /// An assignment, or a variable's initializer.
  struct Write {
    unsigned Token;
    const clang::Expr *Value;
    const Node *At;
  };

  /// The names of the function that \p N calls, and of the function-like macros
  /// whose expansions hold \p N.
  llvm::SmallVector<llvm::StringRef, 2> namesAt(const Node &N) const;
  std::string textOf(const clang::Expr &E) const;
  void findWrites();
  /// Returns the value that was last assigned to \p Place before the token
  /// \p Before, or null if none was. If a branch may skip that assignment,
  /// returns \p Place itself.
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
  /// The writes to each place, in order, by the text of the place.
  llvm::StringMap<std::vector<Write>> Writes;
  /// The kind of each node, by its index.
  std::vector<MutantKind> Of;
};

} // namespace fep

#endif
