#include "generate/Generate.h"

#include "equivalence/Proofs.h"
#include "generate/GapClosing.h"
#include "generate/PoolGenerator.h"
#include "generate/Subject.h"
#include "generate/patch/Amplify.h"
#include "support/Error.h"
#include "support/InterruptHook.h"

namespace fep {

/// A project must be built three times before its search begins.
static constexpr double SecondsForPool = 60, SecondsForProject = 300;

/// Gives the prover the mutants \p Ids, and builds nothing. Returns whether it
/// had time for all.
static bool proveStored(const GenerateRequest &Request, const Results &Stored,
                        const std::set<std::string> &Ids, Generation &Into) {
  std::vector<size_t> Chosen;
  for (const auto &[Index, M] : llvm::enumerate(Stored.Subject.Mutants))
    if (Ids.contains(M.Id))
      Chosen.push_back(Index);
  const ProofResults Found = proveEquivalent(
      {Stored.Subject, Stored.From, storeFile(Request.Store), Request.Jobs,
       Request.deadline().value_or(Clock::time_point::max())},
      Chosen);
  for (const auto [Mutant, How] : Found.Proved)
    Into.Proofs[Stored.Subject.Mutants[Mutant].Id] = How;
  return !Found.RanOutOfTime;
}

static llvm::Expected<Generation> onlyProve(const GenerateRequest &Request,
                                            const Results &Stored,
                                            const std::set<std::string> &Ids) {
  std::unique_ptr<StoreWriter> Store;
  if (!Request.ChecksProver)
    if (llvm::Error Problem = StoreWriter::lock(Request.Store).moveInto(Store))
      return Problem;
  const DeferredInterrupt OnCtrlC;
  Generation Made = {Ids.size()};
  if (!proveStored(Request, Stored, Ids, Made))
    warn("the prover had no time for some of the mutants",
         {"give a larger --budget"});
  if (Store && !Made.Proofs.empty())
    if (llvm::Error Problem = storeGeneration(Made, "", *Store))
      return Problem;
  return Made;
}

static llvm::Expected<Generation> generatePatch(const GenerateRequest &Request,
                                                const Results &Stored,
                                                std::set<std::string> Ids) {
  auto Store = StoreWriter::lock(Request.Store);
  if (!Store)
    return Store.takeError();
  llvm::Expected<MeasureRequest> Again = requestLike(Request, Stored);
  if (!Again)
    return Again.takeError();
  llvm::Expected<Generation> Made =
      amplify(Request, Stored, std::move(*Again), Ids);
  if (!Made)
    return Made;
  for (const GeneratedTest &Each : Made->Tests)
    for (const std::string &Id : Each.Kills)
      Ids.erase(Id);
  // The prover gets the time that is left.
  if (const DeferredInterrupt OnCtrlC; !isStopRequested())
    proveStored(Request, Stored, Ids, *Made);
  if (llvm::Error Problem = storeGeneration(*Made, Request.Output, **Store))
    return Problem;
  return Made;
}

llvm::Expected<Generation> generate(GenerateRequest Request) {
  llvm::Expected<ScoredRun> Stored = ScoredRun::openForFates(Request.Store);
  if (!Stored)
    return Stored.takeError();
  if (llvm::Error Problem = checkGenerable(Request, *Stored))
    return Problem;
  llvm::Expected<std::set<std::string>> Ids =
      Request.Covers ? std::set<std::string>() : targetsOf(Request, *Stored);
  if (!Ids)
    return Ids.takeError();
  const bool IsProject = Stored->run().From.isProject();
  if (!Request.BudgetSeconds && !Request.MostCandidates &&
      !Request.ChecksProver)
    Request.BudgetSeconds =
        IsProject && Request.writesTests() ? SecondsForProject : SecondsForPool;
  if (!Request.writesTests())
    return onlyProve(Request, Stored->run(), *Ids);
  if (Request.Covers ? Request.Hits == 1 && gapsWithin(Request, *Stored).empty()
                     : Ids->empty() && !Request.HitConfidence)
    return Generation();
  return IsProject ? generatePatch(Request, Stored->run(), std::move(*Ids))
                   : generatePool(Request, *Stored, *Ids);
}

} // namespace fep
