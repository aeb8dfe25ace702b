// Offers the mutants of a unit's static variables, and places those that the
// sample keeps.

#ifndef FEP_MUTATE_STATICMUTANTS_H
#define FEP_MUTATE_STATICMUTANTS_H

#include "mutate/MutantCandidates.h"
#include "mutate/schema/Placement.h"

namespace fep {

class StaticMutants {
public:
  StaticMutants(const Tokens &Stream, MutantCandidates &Offers)
      : Stream(Stream), Offers(Offers) {}

  /// Offers the mutants. \p Functions must hold all of the unit's functions,
  /// which show how each variable is used.
  void choose(const MutationRequest &Request, const clang::ASTContext &Context,
              const std::deque<FunctionSchema> &Functions);

  /// Places the kept mutants. Each variable with a mutant takes one probe.
  /// Returns the edits that the schema needs.
  std::vector<TokenEdit> place(Tables &Built, unsigned &ProbeCount, Unit &Out);

private:
  void offerAll(const clang::VarDecl &Variable, const StaticUses &Known,
                TokenRange Definition, Operator Op);

  const Tokens &Stream;
  MutantCandidates &Offers;
  std::optional<StaticUses> Uses;
  /// Each variable, after the number that `Offers` gave to its definition.
  std::vector<std::pair<size_t, const clang::VarDecl *>> Variables;
  llvm::StringMap<unsigned> Ranks;
};

} // namespace fep

#endif
