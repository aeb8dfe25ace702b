#include "generate/PoolGenerator.h"

#include "equivalence/Proofs.h"
#include "generate/GapClosing.h"
#include "generate/HitNumbers.h"
#include "generate/NewPool.h"
#include "generate/Subject.h"
#include "generate/search/Explorer.h"
#include "support/Error.h"
#include "support/InterruptHook.h"
#include "support/OutOfTime.h"
#include "support/Packing.h"
#include "support/Progress.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

namespace {

/// The shares of the budget at which each step ends. Most kills come early, so
/// the prover gets only the mutants that resist the first search. The rest of
/// the budget is for the last ordinary runs.
constexpr double EndOfFirstSearch = 0.3, EndOfProofs = 0.5, EndOfSearch = 0.84,
                 EndOfShrinking = 0.94;
/// With hit numbers, the steps above get this share of the budget.
constexpr double ShareForKills = 0.6;

class Generator {
public:
  Generator(const GenerateRequest &Request, const ScoredRun &Stored,
            Prepared &Ready, std::vector<unsigned> Targets, NewPool &Pool,
            const FaultCheck &Checker, std::vector<Input> Seeds)
      : Request(Request), Stored(Stored), Ready(Ready), Pool(Pool),
        Checker(Checker), Seeds(std::move(Seeds)),
        Variants(Ready.Surveyed, Ready.Whole),
        On{Ready.Program, Variants, Pool.files(), usesSnapshots(), mostSteps()},
        Judge(Ready, Pool.files()),
        Learnt(Targets, Dictionary::of(Ready.Whole.Subject),
               patienceFor(usualSteps())),
        Search(On, Checker, Learnt, Request.Seed, Request.jobsPerRound()),
        Targets(std::move(Targets)),
        Shown("Killing mutants", this->Targets.size(), "mutants") {}

  llvm::Expected<Generation> run() {
    if (Request.BudgetSeconds)
      Shown.endsWithin(-secondsSince(*timeAt(EndOfSearch)));
    if (llvm::Error Problem = Search.addSeeds(workersUntil(EndOfSearch), Seeds))
      return Problem;
    if (llvm::Error Problem = searchUntil(EndOfFirstSearch, mostInputs() / 3))
      return Problem;
    prove();
    if (llvm::Error Problem = searchUntil(EndOfSearch, mostInputs()))
      return Problem;
    if (llvm::Error Problem = confirm())
      return Problem;
    Shown.erase();
    const PolishTools With = {On, Checker, Judge, workersUntil(EndOfShrinking)};
    if (llvm::Error Problem = polish(std::move(Tests), With).moveInto(Tests))
      return Problem;
    if (llvm::Error Problem = describeFaults())
      return Problem;
    if (Request.HitConfidence)
      if (llvm::Error Problem =
              addHits(shortfallsOf(Request, Stored, Ready.Whole.Subject)))
        return Problem;
    for (const ProvenTest &Each : Tests) {
      GeneratedTest &Described = add(Each, purposeOf(Each));
      for (const unsigned Mutant : Each.Kills)
        Described.Kills.push_back(Ready.Whole.Subject.Mutants[Mutant].Id);
    }
    return conclude(Targets.size());
  }

  llvm::Expected<Generation> cover() {
    Shown.erase();
    const Program &Built = Ready.Whole.Subject;
    const std::vector<ComponentRef> Gaps = gapsWithin(Request, Stored);
    GapCloser Closing(Gaps, Stored.subject(), Built);
    PolishTools With = {On, Checker, Judge, workersUntil(EndOfSearch)};
    if (llvm::Error Problem = Search.addSeeds(With.Workers, Seeds))
      return Problem;
    if (llvm::Error Problem =
            Closing.search(Search, Learnt, With, mostInputs()))
      return Problem;
    With.Workers = workersUntil(EndOfShrinking);
    if (llvm::Error Problem = Closing.polish(With))
      return Problem;
    if (llvm::Error Problem = describeFaults())
      return Problem;
    for (const auto &[Each, Closes] : Closing.tests()) {
      GeneratedTest &Described =
          add(Each, "covers " + printable(Built[Closes.front()].Id) +
                        andMore(Closes.size()));
      for (const ComponentRef Which : Closes)
        Described.Covers.push_back(Built[Which].Id);
      Tests.push_back(Each);
    }
    if (const size_t Closers = Tests.size(); Request.Hits > 1) {
      if (llvm::Error Problem = addHits(hitsLacking(Request, Stored, Built)))
        return Problem;
      for (const ProvenTest &Each : llvm::drop_begin(Tests, Closers))
        add(Each, purposeOf(Each));
    }
    return conclude(Gaps.size());
  }

private:
  llvm::Error addHits(Shortfalls Lacks) {
    llvm::Error Problem = meetHitNumbers(
        Tests, Lacks, {Seeds.begin(), Seeds.end()}, Learnt,
        {On, Checker, Judge, workersUntil(EndOfShrinking / ShareForKills)},
        Request.Seed);
    Made.ShortStatements = Lacks.size();
    return Problem;
  }

  static std::string andMore(size_t Count) {
    return Count > 1 ? " and " + grouped(Count - 1) + " more" : "";
  }

  bool usesSnapshots() const {
    return llvm::any_of(
        Ready.Surveyed.References, [](const ReferenceRun &Each) {
          return Each.takesPart() && Each.Fastest == Engine::Snapshot;
        });
  }

  int64_t mostSteps() const {
    constexpr uint64_t Least = 100'000, Factor = 10;
    uint64_t Most = Least;
    for (const History &Past : Stored.run().Histories)
      Most = std::max(Most, Factor * Past.Steps);
    return static_cast<int64_t>(Most);
  }

  uint64_t usualSteps() const {
    uint64_t Sum = 0;
    for (const History &Past : Stored.run().Histories)
      Sum += Past.Steps;
    return Sum / Stored.run().Histories.size();
  }

  std::optional<Clock::time_point> timeAt(double Share) const {
    if (!Request.BudgetSeconds)
      return std::nullopt;
    return after(
        Request.Start,
        Share * *Request.BudgetSeconds *
            (Request.HitConfidence || Request.Hits > 1 ? ShareForKills : 1));
  }

  WorkerSetup workersUntil(double Share) const {
    WorkerSetup Workers = Ready.workers();
    Workers.Deadline = timeAt(Share);
    Workers.HeedsStop = true;
    return Workers;
  }

  uint64_t mostInputs() const {
    return Request.MostCandidates ? Request.MostCandidates : UINT64_MAX;
  }

  /// Goes on until \p Share of the budget is spent, or \p Limit inputs are
  /// tried.
  llvm::Error searchUntil(double Share, uint64_t Limit) {
    const WorkerSetup Workers = workersUntil(Share);
    while (!Workers.isOverdue() && Search.inputsTried() < Limit) {
      // A kill that is taken back puts its mutant back into the search. Most
      // kills come in the first rounds.
      constexpr size_t RoundsPerConfirmation = 32;
      if (Learnt.living().empty() || ++Rounds % RoundsPerConfirmation == 3)
        if (llvm::Error Problem = confirm())
          return Problem;
      if (Learnt.living().empty())
        break;
      auto Found = Search.runRound(Workers, Limit - Search.inputsTried());
      if (!Found)
        return Found.takeError();
      size_t Kills = 0;
      for (const Killer &Each : *Found)
        Kills += Each.Kills.size();
      Shown.advance(Kills);
      llvm::append_range(Unconfirmed, *Found);
    }
    return llvm::Error::success();
  }

  /// Gives the inputs that seem to kill an ordinary run.
  llvm::Error confirm() {
    std::vector<Input> Inputs;
    std::set<unsigned> Claimed;
    for (Killer &Each : std::exchange(Unconfirmed, {})) {
      Inputs.push_back(std::move(Each.Own));
      Claimed.insert(Each.Kills.begin(), Each.Kills.end());
    }
    const std::vector<unsigned> Mutants(Claimed.begin(), Claimed.end());
    auto Judged = Judge.judge(Inputs, Mutants);
    if (!Judged)
      return Judged.takeError();
    for (ProvenTest &Each : *Judged) {
      for (const unsigned Mutant : Each.Kills)
        Claimed.erase(Mutant);
      Tests.push_back(std::move(Each));
    }
    for (const unsigned Mutant : Claimed)
      Learnt.revive(Mutant);
    Shown.retreat(Claimed.size());
    return llvm::Error::success();
  }

  void prove() {
    Shown.erase();
    const std::vector<unsigned> Living = Learnt.living();
    const ProofResults Found = proveEquivalent(
        {Ready.Whole.Subject, Ready.From, Ready.Program.Executable,
         Request.Jobs, timeAt(EndOfProofs).value_or(Clock::time_point::max())},
        std::vector<size_t>(Living.begin(), Living.end()));
    for (const auto [Mutant, How] : Found.Proved) {
      Learnt.drop(Mutant);
      Made.Proofs[Ready.Whole.Subject.Mutants[Mutant].Id] = How;
    }
    Shown.skip(Found.Proved.size());
    Learnt.addNumbers(Found.Counterexamples);
  }

  llvm::Error describeFaults() {
    std::vector<FaultyInput> Faults;
    for (const auto &[Fault, Cause] : Search.faults())
      Faults.push_back({Fault, Cause});
    if (llvm::Error Problem = runJobs(
            workersUntil(EndOfShrinking), Faults.size(),
            [&](Sandbox &Box, size_t Index) -> llvm::Expected<std::string> {
              llvm::Expected<Input> Small =
                  Checker.shrinkCause(Box, Faults[Index]);
              if (!Small)
                return Small.takeError();
              return pack(*Small);
            },
            [&](size_t Index, llvm::StringRef Reply) {
              unpack(Reply, Faults[Index].Cause);
              return llvm::Error::success();
            }))
      return Problem;
    for (const auto &[Fault, Cause] : Faults) {
      llvm::Expected<Test> Placed = Pool.files().place(Cause);
      if (!Placed)
        return Placed.takeError();
      Pool.keep(Cause);
      Made.Faults.push_back({Fault, Placed->Line,
                             reproducingCommand(Stored.run(), *Placed,
                                                Fault == UnsetMemoryFault
                                                    ? "memory"
                                                    : "address,undefined")});
    }
    return llvm::Error::success();
  }

  /// What \p Each is for, on one line.
  std::string purposeOf(const ProvenTest &Each) const {
    if (Each.Kills.empty())
      return "for hit numbers";
    constexpr size_t Width = 30;
    const Mutant &M = Ready.Whole.Subject.Mutants[Each.Kills.front()];
    return fmt::format(
        "kills {} ({}:{}: {} -> {}){}", M.Id, printable(M.Where.File),
        M.Where.Line, clipped(M.Original, Width), clipped(M.Replacement, Width),
        andMore(Each.Kills.size()));
  }

  GeneratedTest &add(const ProvenTest &Each, const std::string &Purpose) {
    Pool.keep(Each.Own);
    Lines.push_back(Each.Line + GeneratedLabel + Purpose);
    return Made.Tests.emplace_back(Each.Line);
  }

  llvm::Expected<Generation> conclude(size_t AimedAt) {
    if (llvm::Error Problem = Pool.write(Lines))
      return Problem;
    Made.Targets = AimedAt;
    Made.Candidates = Search.inputsTried();
    Made.OldPool = Stored.run().From.Pool;
    return std::move(Made);
  }

  const GenerateRequest &Request;
  const ScoredRun &Stored;
  Prepared &Ready;
  NewPool &Pool;
  const FaultCheck &Checker;
  const std::vector<Input> Seeds;
  const VariantMap Variants;
  const TrialGround On;
  OrdinaryRun Judge;
  Corpus Learnt;
  Explorer Search;
  const std::vector<unsigned> Targets;
  Progress Shown;
  size_t Rounds = 0;
  std::vector<Killer> Unconfirmed;
  std::vector<ProvenTest> Tests;
  std::vector<std::string> Lines;
  Generation Made;
};

} // namespace

llvm::Expected<Generation> generatePool(const GenerateRequest &Request,
                                        const ScoredRun &Stored,
                                        const std::set<std::string> &Ids) {
  const Results &Run = Stored.run();
  std::vector<Input> Seeds =
      inputsOf(Run.Tests, Run.From.WorkFolder, Run.Subject.Files);
  if (Seeds.empty())
    return badInput(
        "every test of the pool is too large to vary",
        {"add one whose files have less than 1 MB, and repeat 'fep run'"});
  llvm::Expected<std::unique_ptr<Prepared>> Ready = rebuild(Request, Run);
  if (!Ready)
    return Ready.takeError();
  std::vector<unsigned> Targets;
  for (const auto &[Index, M] :
       llvm::enumerate((*Ready)->Whole.Subject.Mutants))
    if (Ids.contains(M.Id))
      Targets.push_back(Index);
  if (Targets.size() < Ids.size())
    return badInput("the program has changed since the run",
                    {"repeat 'fep run' first"});
  double Slowest = 0;
  for (const History &Past : Run.Histories)
    Slowest = std::max(Slowest, Past.Seconds);
  llvm::Expected<FaultCheck> Checker =
      FaultCheck::build(Run, Request.LinkFlags, Slowest);
  if (!Checker)
    return Checker.takeError();
  if (Request.BudgetSeconds &&
      secondsSince(Request.Start) > EndOfSearch * *Request.BudgetSeconds)
    return llvm::make_error<OutOfTime>("the build");

  const DeferredInterrupt OnCtrlC;
  auto Pool = NewPool::start(Request.Output, Run.From.WorkFolder);
  if (!Pool)
    return Pool.takeError();
  Generator Maker(Request, Stored, **Ready, std::move(Targets), **Pool,
                  *Checker, std::move(Seeds));
  llvm::Expected<Generation> Made =
      Request.Covers ? Maker.cover() : Maker.run();
  if (Made && !Request.Covers)
    if (llvm::Error Problem =
            storeGeneration(*Made, Request.Output, *(*Ready)->Store))
      return Problem;
  return Made;
}

} // namespace fep
