// The search for inputs that kill. It goes in *rounds*. Each job of a round
// starts from the corpus as the last round left it, and the jobs' results are
// added in their order. So with as many jobs, a seed gives the same search on
// any number of cores.

#ifndef FEP_GENERATE_SEARCH_EXPLORER_H
#define FEP_GENERATE_SEARCH_EXPLORER_H

#include "generate/search/Corpus.h"
#include "generate/search/InputCheck.h"
#include "sandbox/Workers.h"

namespace fep {

/// An input on which the original has no fault, and the mutants that it kills
/// or seems to kill.
struct Killer {
  Input Own;
  /// Sorted.
  std::vector<unsigned> Kills;

  void serialize(auto &Archive) { Archive(Own, Kills); }
};

class Explorer {
public:
  /// The first three arguments must outlive this object. A round has
  /// \p JobsPerRound jobs.
  Explorer(const TrialGround &On, const InputCheck &Checker, Corpus &Learnt,
           uint64_t Seed, size_t JobsPerRound)
      : On(On), Checker(Checker), Learnt(Learnt), Seed(Seed),
        JobsPerRound(JobsPerRound) {}

  /// Starts the corpus with the inputs of a pool.
  llvm::Error addSeeds(const WorkerSetup &Workers, llvm::ArrayRef<Input> Seeds);

  /// Tries at most \p MostInputs new inputs. Returns those that seem to kill,
  /// and drops their mutants from the corpus.
  llvm::Expected<std::vector<Killer>> runRound(const WorkerSetup &Workers,
                                               uint64_t MostInputs);

  uint64_t inputsTried() const { return InputsTried; }
  /// For each fault of the original, the smallest input that has shown it.
  const std::map<std::string, Input> &faults() const { return Faults; }
  void noteFault(FaultyInput Found);

private:
  struct JobResult;
  class Job;

  llvm::Expected<std::vector<Killer>>
  runJobsOfRound(const WorkerSetup &Workers, size_t Count,
                 llvm::function_ref<llvm::Error(Job &, size_t Number)> Work);
  void takeIn(JobResult Found, std::vector<Killer> &Killers);

  const TrialGround &On;
  const InputCheck &Checker;
  Corpus &Learnt;
  const uint64_t Seed;
  const size_t JobsPerRound;
  uint64_t Rounds = 0, InputsTried = 0;
  /// How many inputs to draw for a job, which is somewhat more than fit.
  uint64_t BatchSize = 100;
  /// The entries before this one have been studied.
  size_t Studied = 0;
  std::map<std::string, Input> Faults;
};

} // namespace fep

#endif
