// Offers the mutants of a unit's static variables, and places those that stay.

#ifndef FEP_MUTATE_STATICMUTANTS_H
#define FEP_MUTATE_STATICMUTANTS_H

#include "mutate/MutantCandidates.h"
#include "mutate/schema/Placement.h"

namespace fep {

class StaticMutants {
public:
  StaticMutants(const Tokens &Stream, MutantCandidates &Offers)
      : Stream(Stream), Offers(Offers) {}

  /// Only after all \p Functions is it known how they use each variable.
  void choose(const MutationRequest &Request, const clang::ASTContext &Context,
              const std::deque<FunctionSchema> &Functions);

  /// Each variable with a mutant takes a probe. Returns the schema's edits.
  std::vector<TokenEdit> place(Tables &Built, unsigned &ProbeCount, Unit &Out);

private:
  void offerAll(const clang::VarDecl &Variable, const StaticUses &Known,
                TokenRange Definition, Operator Op);

  const Tokens &Stream;
  MutantCandidates &Offers;
  std::optional<StaticUses> Uses;
  /// With their numbers among the definitions.
  std::vector<std::pair<size_t, const clang::VarDecl *>> Variables;
  llvm::StringMap<unsigned> Ranks;
};

} // namespace fep

#endif
