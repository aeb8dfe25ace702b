// The search for takes that kill, over all of a project's test programs.

#ifndef FEP_GENERATE_PATCH_TAKESEARCH_H
#define FEP_GENERATE_PATCH_TAKESEARCH_H

#include "generate/patch/Trimming.h"
#include "generate/search/Explorer.h"
#include "support/Progress.h"

namespace fep {

/// An addition, and the stage that played it.
struct StagedAddition : Addition {
  const Stage *On = nullptr;
};

class TakeSearch {
public:
  /// \p Targets are sorted indices of stored mutants. \p In and \p Stages must
  /// outlive this object.
  TakeSearch(const Theatre &In, llvm::ArrayRef<std::unique_ptr<Stage>> Stages,
             llvm::ArrayRef<unsigned> Targets, uint64_t Seed,
             size_t JobsPerRound);
  ~TakeSearch();

  /// Goes on until the deadline of \p Workers, or until \p MostTakes are tried.
  llvm::Error search(const WorkerSetup &Workers, uint64_t MostTakes);
  /// Few and small additions that have the search's kills. Trimming ends at the
  /// deadline of \p Workers, and a long copy that it has not reached is left
  /// out.
  llvm::Expected<std::vector<StagedAddition>>
  additions(const WorkerSetup &Workers);

  uint64_t takesTried() const;
  /// For each fault in the library, a take that has shown it. Only its strings
  /// differ from its case, since other changes mostly misuse the library.
  std::map<std::string, Take> faults() const;

private:
  struct Lane;
  struct Find {
    const Stage *On;
    Showing Shown;
  };

  llvm::Expected<std::vector<Find>> showAll(const WorkerSetup &Workers,
                                            std::vector<Find> Claims) const;
  llvm::Error tryOriginals(const WorkerSetup &Workers);
  llvm::Error runRound(Lane &Own, const WorkerSetup &Workers,
                       uint64_t MostTakes);
  void accept(Find Found);
  llvm::Error trimCopies(const WorkerSetup &Workers);
  llvm::Error dropNeedlessCopies(const WorkerSetup &Workers);

  const Theatre &In;
  std::vector<std::unique_ptr<Lane>> Lanes;
  std::set<unsigned> Living;
  std::vector<Find> InPlace, Copies;
  Progress Shown;
};

} // namespace fep

#endif
