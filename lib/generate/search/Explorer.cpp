#include "generate/search/Explorer.h"

#include "support/Packing.h"
#include "llvm/ADT/Sequence.h"

namespace fep {

/// What the runs of one batch may cost, in steps. That takes about a tenth of a
/// second. Shorter rounds would learn sooner, but pay more for their workers.
static constexpr int64_t StepsPerBatch = 12'000'000;

struct Explorer::JobResult {
  struct Discovery {
    Input Own;
    std::vector<Feature> Shown;
    std::vector<ComparedPair> Compared = {};

    void serialize(auto &Archive) { Archive(Own, Shown, Compared); }
  };

  std::vector<Discovery> Discoveries;
  /// The features of the inputs on which the original fails.
  std::vector<Feature> OfFailures;
  /// By the index of the entry.
  std::map<size_t, Discovery> Studies;
  std::vector<Killer> Killers;
  std::vector<FaultyInput> Faults;
  /// The mutants that a refused input seemed to kill.
  std::set<unsigned> Refused;
  std::map<unsigned, uint64_t> Costs;
  uint64_t InputsTried = 0;

  void serialize(auto &Archive) {
    Archive(Discoveries, OfFailures, Studies, Killers, Faults, Refused, Costs,
            InputsTried);
  }
};

/// One job, inside a worker. It changes nothing that the next job would see.
class Explorer::Job {
public:
  Job(Sandbox &Box, const Explorer &Search)
      : Box(Box), On(Search.On), Checker(Search.Checker),
        Learnt(Search.Learnt) {}

  /// Tries \p Inputs, as far as \p Allowance goes.
  llvm::Error explore(llvm::ArrayRef<Input> Inputs,
                      llvm::ArrayRef<unsigned> Mutants, int64_t Allowance) {
    llvm::Expected<TrialResults> Tried = tryInputs(
        Box, On,
        {Inputs, Mutants, FEP_SEEK_FEATURES, &Learnt.features(), Allowance});
    if (!Tried)
      return Tried.takeError();
    Found.InputsTried += Tried->InputsTried;
    Found.Costs = Tried->Costs;

    std::set<size_t> Faulty;
    if (llvm::Error Problem = screen(Inputs, Tried->Trials, Faulty))
      return Problem;
    for (Trial &Each : Tried->Trials)
      if (Each.Fails)
        llvm::append_range(Found.OfFailures, Each.NewFeatures);
      else if (!Each.NewFeatures.empty() && !Faulty.contains(Each.Input))
        Found.Discoveries.push_back(
            {Inputs[Each.Input], std::move(Each.NewFeatures)});
    return llvm::Error::success();
  }

  llvm::Error study(llvm::ArrayRef<size_t> Indices) {
    std::vector<Input> Inputs;
    for (const size_t Index : Indices)
      Inputs.push_back(Learnt.entries()[Index].Own);
    llvm::Expected<TrialResults> Tried = tryInputs(
        Box, On,
        {Inputs, Learnt.living(), FEP_SEEK_FEATURES | FEP_LOG_COMPARISONS,
         &Learnt.features()});
    if (!Tried)
      return Tried.takeError();
    for (Trial &Each : Tried->Trials)
      Found.Studies[Indices[Each.Input]] = {
          {}, std::move(Each.NewFeatures), std::move(Each.Compared)};
    std::set<size_t> Faulty;
    return screen(Inputs, Tried->Trials, Faulty);
  }

  JobResult Found;
  Sandbox &Box;

private:
  /// The mutants that \p Own seems to kill, and that this job has not killed.
  std::vector<unsigned> newKillsOf(const Trial &Own) const {
    std::vector<unsigned> Kills;
    for (const unsigned Mutant : Own.Kills)
      if (!Killed.contains(Mutant) && (Learnt.believesHangOf(Mutant) ||
                                       !llvm::binary_search(Own.Hangs, Mutant)))
        Kills.push_back(Mutant);
    return Kills;
  }

  /// Checks the original on the inputs that fail or seem to kill. The indices
  /// of those on which it is at fault go to \p Faulty.
  llvm::Error screen(llvm::ArrayRef<Input> Inputs, llvm::ArrayRef<Trial> Trials,
                     std::set<size_t> &Faulty) {
    // A check costs as much as a hundred inputs do.
    constexpr size_t MostFaults = 4;
    for (const Trial &Each : Trials) {
      const std::vector<unsigned> Kills = newKillsOf(Each);
      if (Kills.empty() && !(Each.Fails && !Each.NewFeatures.empty()))
        continue;
      if (Faulty.size() >= MostFaults)
        break;
      llvm::Expected<std::string> Fault =
          Checker.faultOn(Box, Inputs[Each.Input]);
      if (!Fault)
        return Fault.takeError();
      if (!Fault->empty()) {
        Faulty.insert(Each.Input);
        Found.Faults.push_back({*Fault, Inputs[Each.Input]});
        Found.Refused.insert(Kills.begin(), Kills.end());
      } else if (!Kills.empty()) {
        Killed.insert(Kills.begin(), Kills.end());
        Found.Killers.push_back({Inputs[Each.Input], Kills});
      }
    }
    return llvm::Error::success();
  }

  const TrialGround &On;
  const InputCheck &Checker;
  const Corpus &Learnt;
  std::set<unsigned> Killed;
};

void Explorer::noteFault(FaultyInput Found) {
  const auto [Known, IsNew] = Faults.try_emplace(Found.Fault, Found.Cause);
  if (!IsNew && Found.Cause.size() < Known->second.size())
    Known->second = std::move(Found.Cause);
}

void Explorer::takeIn(JobResult Found, std::vector<Killer> &Killers) {
  for (auto &[Index, Study] : Found.Studies)
    Learnt.noteStudy(Index, Study.Shown, std::move(Study.Compared));
  for (JobResult::Discovery &Each : Found.Discoveries)
    Learnt.offer(std::move(Each.Own), Each.Shown);
  Learnt.disregard(Found.OfFailures);
  for (const auto [Mutant, Steps] : Found.Costs)
    Learnt.charge(Mutant, Steps);
  for (const unsigned Mutant : Found.Refused)
    Learnt.chargeForRefusal(Mutant);
  for (FaultyInput &Each : Found.Faults)
    noteFault(std::move(Each));
  for (Killer &Each : Found.Killers) {
    llvm::erase_if(Each.Kills,
                   [&](unsigned Mutant) { return !Learnt.lives(Mutant); });
    for (const unsigned Mutant : Each.Kills)
      Learnt.drop(Mutant);
    if (Each.Kills.empty())
      continue;
    // Where one mutant has died, its neighbours may die too.
    Learnt.offer(Each.Own, {}, /*IsWanted=*/true);
    Killers.push_back(std::move(Each));
  }
  InputsTried += Found.InputsTried;
}

llvm::Expected<std::vector<Killer>> Explorer::runJobsOfRound(
    const WorkerSetup &Workers, size_t Count,
    llvm::function_ref<llvm::Error(Job &, size_t Number)> Work) {
  std::vector<JobResult> Replies(Count);
  if (llvm::Error Problem = runJobs(
          Workers, Count,
          [&](Sandbox &Box, size_t Number) -> llvm::Expected<std::string> {
            Job Own(Box, *this);
            if (llvm::Error Failure = Work(Own, Number))
              return Failure;
            return pack(Own.Found);
          },
          [&](size_t Number, llvm::StringRef Reply) {
            unpack(Reply, Replies[Number]);
            return llvm::Error::success();
          }))
    return Problem;
  std::vector<Killer> Killers;
  for (JobResult &Each : Replies)
    takeIn(std::move(Each), Killers);
  return Killers;
}

llvm::Error Explorer::addSeeds(const WorkerSetup &Workers,
                               llvm::ArrayRef<Input> Seeds) {
  // Some seeds are kept whatever they show, since each is a sound input of the
  // program. The others are kept if they reach more.
  constexpr size_t AlwaysKept = 100, SeedsPerJob = 2000;
  const size_t Stride = llvm::divideCeil(Seeds.size(), AlwaysKept);
  for (size_t Index = 0; Index < Seeds.size(); Index += Stride)
    Learnt.offer(Seeds[Index], {}, /*IsWanted=*/true);
  if (Stride == 1 || !On.UsesSnapshots)
    return llvm::Error::success();
  llvm::Error Problem =
      runJobsOfRound(
          Workers, llvm::divideCeil(Seeds.size(), SeedsPerJob),
          [&](Job &Own, size_t Number) {
            return Own.explore(
                Seeds.drop_front(Number * SeedsPerJob).take_front(SeedsPerJob),
                {}, INT64_MAX);
          })
          .takeError();
  InputsTried = 0;
  return Problem;
}

llvm::Expected<std::vector<Killer>>
Explorer::runRound(const WorkerSetup &Workers, uint64_t MostInputs) {
  constexpr uint64_t MostStudies = 25, LeastBatch = 8, MostBatch = 4000;
  const size_t FirstStudy = Studied;
  Studied =
      std::min(Learnt.entries().size(),
               Studied + JobsPerRound * std::min(MostStudies, BatchSize / 4));
  const uint64_t Total = std::min(MostInputs, JobsPerRound * BatchSize);
  const uint64_t Before = InputsTried;
  ++Rounds;
  auto Killers = runJobsOfRound(
      Workers, JobsPerRound, [&](Job &Own, size_t Number) -> llvm::Error {
        std::vector<size_t> Entries;
        for (size_t Index = FirstStudy + Number; Index < Studied;
             Index += JobsPerRound)
          Entries.push_back(Index);
        if (llvm::Error Problem = Own.study(Entries))
          return Problem;
        Dice Random({Seed, Rounds, Number});
        const std::vector<unsigned> Mutants = Learnt.drawMutants(Random);
        std::vector<Input> Inputs;
        for (uint64_t Index = Number; Index < Total; Index += JobsPerRound)
          Inputs.push_back(Learnt.drawInput(Mutants, Random));
        if (llvm::Error Problem = Checker.sift(Own.Box, Inputs))
          return Problem;
        return Own.explore(Inputs, Mutants, StepsPerBatch);
      });
  BatchSize = std::clamp(3 * (InputsTried - Before) / (2 * JobsPerRound),
                         LeastBatch, MostBatch);
  return Killers;
}

} // namespace fep
