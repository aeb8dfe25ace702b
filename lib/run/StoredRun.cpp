#include "run/StoredRun.h"

#include "analysis/adequacy/Tally.h"
#include "contract/Tracks.h"
#include "model/Perturbation.h"
#include "run/Sanitizing.h"
#include "run/SurvivorSearch.h"
#include "support/Error.h"
#include "support/InterruptHook.h"
#include <numeric>

namespace fep {

MatrixPlan planForAll(const Prepared &Ready) {
  MatrixPlan Plan = {std::vector<unsigned>(Ready.Whole.Subject.Mutants.size()),
                     Ready.From.StopsAtFirstKill, Ready.From.Seed};
  std::iota(Plan.Mutants.begin(), Plan.Mutants.end(), 0);
  return Plan;
}

JudgeContext contextWithinBudget(const MeasureRequest &Request,
                                 const Prepared &Ready) {
  constexpr double ShareForMutants = 0.98;
  JudgeContext On = Ready.judgeContext();
  On.Workers.Deadline = Request.deadline(ShareForMutants);
  return On;
}

namespace {

class StoredRun {
public:
  StoredRun(const MeasureRequest &Request, Prepared &Ready, PriorRuns &Before)
      : Request(Request), Ready(Ready), Subject(Ready.Whole.Subject),
        Store(*Ready.Store), Current(Before.Current), Known(Before.gather()),
        Twins(Request, Ready, Known), Counts(Subject) {}

  llvm::Expected<bool> run() {
    if (llvm::Error Problem = Store.begin(Ready.From, Subject, Ready.Tests))
      return Problem;
    // A shard cannot stop early, since the others would not make up for it.
    std::optional<DeferredInterrupt> OnCtrlC;
    if (!Ready.From.Share.Of)
      OnCtrlC.emplace();
    JudgeContext On = contextWithinBudget(Request, Ready);
    On.Workers.HeedsStop = true;
    size_t Settled = 0;
    if (llvm::Error Problem = fill(On).moveInto(Settled))
      return Problem;
    const bool IsDone = Settled == Subject.Mutants.size();
    if (IsAmended || !IsDone)
      if (llvm::Error Problem = countAgain(/*HasGaps=*/!IsDone))
        return Problem;
    Store.setReuse(Known.taken());
    if (llvm::Error Problem = Store.commitBatch())
      return Problem;

    const bool HasOnlyHistories = Ready.Program.OnlyRecords;
    const bool IsPartial = HasOnlyHistories || Ready.hasTestsPutLast();
    const bool HasEveryFate = IsDone && !IsPartial;
    const Comparison Compared = Twins.compare(survivors(), HasEveryFate);
    Twins.warnOfGaps();
    // The results are stored even if the build with sanitizers fails.
    llvm::Error Problem = Request.Sanitizes && !IsPartial
                              ? sanitize(Compared)
                              : llvm::Error::success();
    Store.setEnding(HasEveryFate && !Ready.From.Share.Of, isStopRequested());
    if (llvm::Error Both =
            llvm::joinErrors(std::move(Problem), Store.finish(Compared)))
      return Both;
    return IsPartial && (IsDone || HasOnlyHistories) && !On.Workers.isOverdue();
  }

private:
  llvm::Expected<size_t> fill(const JudgeContext &On) {
    const auto KnownOf = std::bind_front(&KnownCells::row, &Known);
    MatrixPlan Plan = planForAll(Ready);
    Plan.Share = Ready.From.Share;
    Plan.SkipsCompletion = Ready.hasTestsPutLast();
    if (Known.hasDrawn()) {
      Plan.Known = KnownOf;
      Plan.Confirmed = Known.confirmed();
    }
    return fillMatrix(On, Plan,
                      {std::bind_front(&StoredRun::addFinal, this),
                       std::bind_front(&StoreWriter::reviseRows, &Store),
                       std::bind_front(&StoredRun::amend, this),
                       std::bind_front(&StoredRun::pause, this),
                       std::bind_front(&StoredRun::addAll, this)});
  }

  std::string footprintOf(size_t Test, const MutantDependencies &Dependencies) {
    return Current
        .footprintOf(Ready.Tests[Test], Ready.Surveyed.References[Test],
                     Dependencies)
        .encode();
  }

  llvm::Error add(size_t Test, History Past, llvm::ArrayRef<Verdict> Row,
                  MutantDependencies Dependencies) {
    if (Past.SetAside.empty())
      Dependencies += Known.dependenciesOf(Test);
    Past.Footprint = footprintOf(Test, Dependencies);
    return Store.addTest(Test, Past, Row);
  }

  llvm::Error addFinal(size_t Test, History Past, llvm::ArrayRef<Verdict> Row,
                       MutantDependencies Dependencies) {
    if (Past.SetAside.empty()) {
      Counts.add(Past, Row);
      Known.count(Test, Row);
    }
    return add(Test, std::move(Past), Row, std::move(Dependencies));
  }

  llvm::Error addAll(llvm::function_ref<llvm::Error()> AddTests) {
    Counts = Tally(Subject);
    Known.forgetCounts();
    return Store.replaceTests(AddTests);
  }

  llvm::Error amend(size_t Test, const Amendment &Change) {
    IsAmended = true;
    return Store.reviseHistory(Test, [&](History &Past) {
      Past.DiscardsCases |= Change.DiscardsCases;
      if (Change.SetAside) {
        Past.SetAside = Change.SetAside;
        Past.Covered = Subject.noComponents();
      }
      const Footprint Old =
          Footprint::decode(Past.Footprint).value_or(Footprint());
      MutantDependencies Dependencies = {Old.ExtraCalls, {}};
      for (const auto &[Path, File] : Old.Files)
        Dependencies.Read[Current.folders().real(Path)] = File.IsOpened;
      Dependencies += Change.Dependencies;
      Past.Footprint = footprintOf(Test, Dependencies);
    });
  }

  llvm::Error pause(const Interim &SoFar) {
    // Storing a huge matrix takes long, and must stay a small share of the run.
    constexpr double LeastSeconds = 20, WorkPerPause = 20;
    const bool IsDue = Clock::now() >= NextInterim && SoFar.SecondsLeft >= 1;
    // Each search parses a unit again for each function. So survivors wait
    // until their result is shown, or the deadline is near.
    constexpr double NearEnd = 0.6;
    if (!IsDue && Clock::now() < Request.deadline(NearEnd).value_or(
                                     Clock::time_point::max()))
      return llvm::Error::success();
    const Comparison Compared = Twins.compare(SoFar.Survivors, false);
    const Clock::time_point Start = Clock::now();
    if (!IsDue)
      return llvm::Error::success();
    if (llvm::Error Problem = Store.replaceTests([&] {
          return SoFar.GiveRows(std::bind_front(&StoredRun::add, this));
        }))
      return Problem;
    if (llvm::Error Problem = Store.commitTwins(Compared))
      return Problem;
    if (Request.OnInterim)
      Request.OnInterim(SoFar.HasEveryFate, SoFar.SecondsLeft);
    NextInterim = after(
        Start, std::max(LeastSeconds, WorkPerPause * secondsSince(Start)));
    return llvm::Error::success();
  }

  /// Counts the fates from the rows as they now are in the store. The tally
  /// then has no coverage.
  llvm::Error countAgain(bool HasGaps) {
    Counts = Tally(Subject);
    History Blank;
    Blank.Covered = Subject.noComponents();
    return Store.reviseRows(
        [&](size_t Test, llvm::MutableArrayRef<Verdict> Row) {
          Counts.add(Blank, Row);
          if (HasGaps && !Ready.Tests[Test].CaseOf)
            Counts.noteGaps(Row);
          return false;
        });
  }

  /// The mutants to look for twins of. A shard cannot know which mutants the
  /// other shards kill. So each shard takes some of the functions, and searches
  /// all of their mutants that it has not killed itself.
  std::vector<size_t> survivors() const {
    const Shard Share = Ready.From.Share;
    std::vector<size_t> Alive;
    for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
      if (const Fate SoFar = Counts.fate(Index);
          Share.Of == 0
              ? SoFar == Fate::Survived
              : SoFar != Fate::Killed && Share.has(trackOf(M.Function)))
        Alive.push_back(Index);
    return Alive;
  }

  /// Tries the survivors again under sanitizers, except for those that are
  /// proven equivalent.
  llvm::Error sanitize(const Comparison &Compared) {
    if (isStopRequested())
      return llvm::Error::success();
    llvm::BitVector IsProven(Subject.Mutants.size());
    for (const Twin &Each : Compared.Twins)
      IsProven[Each.Mutant] = !Each.Of;
    std::vector<size_t> Alive = survivors();
    llvm::erase_if(Alive, [&](size_t Index) {
      return IsProven[Index] || isPerturbation(Subject.Mutants[Index]);
    });
    auto Kills = trySanitizers(Request, Ready, Alive);
    if (Kills && *Kills)
      Store.setSanitizerKills(std::move(**Kills));
    else if (Kills && Ready.From.BudgetSeconds)
      warn("not all survivors were tried under sanitizers within the budget");
    return Kills.takeError();
  }

  const MeasureRequest &Request;
  Prepared &Ready;
  const Program &Subject;
  StoreWriter &Store;
  CurrentInputs &Current;
  KnownCells Known;
  SurvivorSearch Twins;
  Tally Counts;
  /// Rows were changed after `Counts` had them.
  bool IsAmended = false;
  Clock::time_point NextInterim = after(Request.Start, 15);
};

} // namespace

llvm::Expected<bool> runAndStore(const MeasureRequest &Request, Prepared &Ready,
                                 PriorRuns &Before) {
  return StoredRun(Request, Ready, Before).run();
}

} // namespace fep
