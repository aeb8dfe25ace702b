#include "run/Measure.h"

#include "analysis/adequacy/Tally.h"
#include "contract/Tracks.h"
#include "engine/Matrix.h"
#include "equivalence/Search.h"
#include "model/Perturbation.h"
#include "reuse/Inputs.h"
#include "run/PriorRuns.h"
#include "run/Sanitizing.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/FindById.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

static Clock::time_point after(Clock::time_point Start, double Seconds) {
  return Start + std::chrono::duration_cast<Clock::duration>(
                     std::chrono::duration<double>(Seconds));
}

static MatrixPlan planForAll(const Prepared &Ready) {
  MatrixPlan Plan = {std::vector<unsigned>(Ready.Whole.Subject.Mutants.size()),
                     Ready.From.StopsAtFirstKill, Ready.From.Seed};
  std::iota(Plan.Mutants.begin(), Plan.Mutants.end(), 0);
  return Plan;
}

/// Whether to look for a twin of \p M. A shard cannot know which mutants the
/// other shards kill. So each shard takes some of the functions, and searches
/// all of their mutants that it has not killed itself.
static bool maySurvive(const Mutant &M, Fate SoFar, Shard Share) {
  return Share.Of == 0
             ? SoFar == Fate::Survived
             : SoFar != Fate::Killed && Share.has(trackOf(M.Function));
}

static Comparison compareSurvivors(const Prepared &Ready, const Tally &Counts,
                                   const KnownCells &Known,
                                   Clock::time_point Start) {
  const Program &Subject = Ready.Whole.Subject;
  std::vector<size_t> Survivors;
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (maySurvive(M, Counts.fate(Index), Ready.From.Share) &&
        !isPerturbation(M))
      Survivors.push_back(Index);
  const std::vector<Twin> Kept = Known.takeCompared(Survivors);
  SearchRequest Search = {Subject, Ready.From, Ready.Program.Executable,
                          Ready.Jobs};
  if (const std::optional<double> Budget = Ready.From.BudgetSeconds)
    Search.Deadline = after(Start, *Budget);
  Comparison Found = findTwins(Search, Survivors);
  llvm::append_range(Found.Twins, Kept);
  std::ranges::sort(Found.Twins, {}, &Twin::Mutant);
  return Found;
}

/// Counts the fates from the rows as they now are in \p Store. The tally has no
/// coverage.
static llvm::Expected<Tally> countFates(StoreWriter &Store,
                                        const Program &Subject) {
  Tally Counts(Subject);
  History Blank;
  Blank.Covered = Subject.noComponents();
  if (llvm::Error Problem =
          Store.reviseRows([&](size_t, llvm::MutableArrayRef<Verdict> Row) {
            Counts.add(Blank, Row);
            return false;
          }))
    return Problem;
  return Counts;
}

/// Under a budget, gives the workers a deadline that leaves time to search for
/// equivalents and to write the store.
static JudgeContext contextWithinBudget(const Prepared &Ready,
                                        Clock::time_point Start) {
  JudgeContext On = Ready.judgeContext();
  if (const std::optional<double> Budget = Ready.From.BudgetSeconds)
    On.Workers.Deadline =
        after(Clock::now(), 0.9 * (*Budget - secondsSince(Start)));
  return On;
}

/// Drops from a diff the suspects that a test still kills. Reused cells clear
/// some. Each of the others is run until its first killer.
static llvm::Error clearSuspects(Prepared &Ready, const KnownCells &Known,
                                 Clock::time_point Start) {
  const std::vector<Mutant> &Mutants = Ready.Whole.Subject.Mutants;
  llvm::BitVector IsKilled(Mutants.size());
  const auto NoteKills = [&](size_t Test, llvm::ArrayRef<Verdict> Row) {
    if (!Ready.Tests[Test].CaseOf)
      for (const auto [Index, Cell] : llvm::enumerate(Row))
        if (isKill(Cell) && Ready.Suspects.contains(Mutants[Index].Id))
          IsKilled.set(Index);
  };
  const JudgeContext On = contextWithinBudget(Ready, Start);
  for (const size_t Test : wholeTestsOf(On))
    NoteKills(Test, Known.row(Test));
  const auto KnownOf = std::bind_front(&KnownCells::row, &Known);
  MatrixPlan Plan = {{}, /*StopsAtFirstKill=*/true, Ready.From.Seed, KnownOf};
  for (const auto &[Index, M] : llvm::enumerate(Mutants))
    if (!IsKilled[Index] && Ready.Suspects.contains(M.Id))
      Plan.Mutants.push_back(Index);
  const auto Take = [&](size_t Test, const History &Past,
                        llvm::ArrayRef<Verdict> Row,
                        const MutantDependencies &) {
    if (Past.SetAside.empty())
      NoteKills(Test, Row);
    return llvm::Error::success();
  };
  if (!Plan.Mutants.empty())
    if (llvm::Error Problem = fillMatrix(On, Plan, {Take}))
      return Problem;
  Ready.keepOnly(IsKilled.flip());
  return llvm::Error::success();
}

static llvm::Error narrowToRequest(const MeasureRequest &Request,
                                   Prepared &Ready, PriorRuns &Before) {
  if (Request.Survivors) {
    llvm::BitVector Kept;
    for (const Mutant &M : Ready.Whole.Subject.Mutants)
      Kept.push_back(Request.Survivors->contains(M.Id));
    Ready.keepOnly(Kept);
  }
  return Ready.Suspects.empty()
             ? llvm::Error::success()
             : clearSuspects(Ready, Before.gather(), Request.Start);
}

/// Tries the survivors again under sanitizers, except for those that are proven
/// equivalent.
static llvm::Error sanitizeSurvivors(const MeasureRequest &Request,
                                     Prepared &Ready, const Tally &Counts,
                                     const Comparison &Compared) {
  llvm::BitVector IsProven(Ready.Whole.Subject.Mutants.size());
  for (const Twin &Each : Compared.Twins)
    IsProven[Each.Mutant] = !Each.Of;
  std::vector<size_t> Survivors;
  for (const auto &[Index, M] : llvm::enumerate(Ready.Whole.Subject.Mutants))
    if (Counts.fate(Index) == Fate::Survived && !IsProven[Index] &&
        !isPerturbation(M))
      Survivors.push_back(Index);
  auto Kills = trySanitizers(Request, Ready, Survivors);
  if (Kills && *Kills)
    Ready.Store->setSanitizerKills(std::move(**Kills));
  else if (Kills && Ready.From.BudgetSeconds)

    warn("not all survivors were tried under sanitizers within the budget");
  return Kills.takeError();
}

llvm::Error measure(const MeasureRequest &Request) {
  std::unique_ptr<Prepared> Ready;
  std::optional<PriorRuns> Before;
  const auto HasWork = [&](Prepared &Built) -> llvm::Expected<bool> {
    llvm::Expected<bool> IsRenewed = Before.emplace(Request, Built).renewLast();
    return IsRenewed ? !*IsRenewed : std::move(IsRenewed);
  };
  if (llvm::Error Problem = prepare(Request, HasWork).moveInto(Ready))
    return Problem;
  if (!Ready || !Before)
    return llvm::Error::success();
  if (llvm::Error Problem = narrowToRequest(Request, *Ready, *Before))
    return Problem;
  KnownCells Known = Before->gather();
  StoreWriter &Store = *Ready->Store;
  if (llvm::Error Problem =
          Store.begin(Ready->From, Ready->Whole.Subject, Ready->Tests))
    return Problem;

  const JudgeContext On = contextWithinBudget(*Ready, Request.Start);
  if (Ready->From.BudgetSeconds &&
      secondsSince(Request.Start) >= *Ready->From.BudgetSeconds)
    warn(fmt::format("the build and the histories took {:.0f} s, which is all "
                     "of the budget",
                     secondsSince(Request.Start)),
         {"give a larger --budget; a project's build is reused"});
  Tally Counts(Ready->Whole.Subject);
  bool IsAmended = false;
  const auto FootprintOf = [&](size_t Test,
                               const MutantDependencies &Dependencies) {
    return Before->Current
        .footprintOf(Ready->Tests[Test], Ready->Surveyed.References[Test],
                     Dependencies)
        .encode();
  };
  const auto Keep = [&](size_t Test, History Past, llvm::ArrayRef<Verdict> Row,
                        MutantDependencies Dependencies) {
    if (Past.SetAside.empty()) {
      Counts.add(Past, Row);
      Known.settle(Test, Row, Dependencies);
    }
    Past.Footprint = FootprintOf(Test, Dependencies);
    return Store.addTest(Test, Past, Row);
  };
  const auto Walk = [&](RowReviser Revise) { return Store.reviseRows(Revise); };
  const auto Amend = [&](size_t Test, const Amendment &Change) {
    IsAmended = true;
    return Store.reviseHistory(Test, [&](History &Past) {
      Past.DiscardsCases |= Change.DiscardsCases;
      if (Change.SetAside) {
        Past.SetAside = Change.SetAside;
        Past.Covered = Ready->Whole.Subject.noComponents();
      }
      const Footprint Old =
          Footprint::decode(Past.Footprint).value_or(Footprint());
      MutantDependencies Dependencies = {Old.ExtraCalls, {}};
      for (const auto &[Path, File] : Old.Files)
        Dependencies.Read[Before->Current.folders().real(Path)] = File.IsOpened;
      Dependencies += Change.Dependencies;
      Past.Footprint = FootprintOf(Test, Dependencies);
    });
  };
  const auto KnownOf = std::bind_front(&KnownCells::row, &Known);
  MatrixPlan Plan = planForAll(*Ready);
  Plan.Share = Ready->From.Share;
  if (Known.hasDrawn())
    Plan.Known = KnownOf;
  if (llvm::Error Problem = fillMatrix(On, Plan, {Keep, Walk, Amend}))
    return Problem;
  if (IsAmended)
    if (llvm::Error Problem =
            countFates(Store, Ready->Whole.Subject).moveInto(Counts))
      return Problem;
  Store.setReuse(Known.taken());
  if (llvm::Error Problem = Store.commitBatch())
    return Problem;
  const Comparison Compared =
      Request.SkipsEquivalence
          ? Comparison()
          : compareSurvivors(*Ready, Counts, Known, Request.Start);
  // The results are stored even if the build with sanitizers fails.
  llvm::Error Problem =
      Request.Sanitizes ? sanitizeSurvivors(Request, *Ready, Counts, Compared)
                        : llvm::Error::success();
  return llvm::joinErrors(std::move(Problem), Store.finish(Compared));
}

llvm::Error record(const MeasureRequest &Request) {
  std::unique_ptr<Prepared> Ready;
  if (llvm::Error Problem = prepare(Request).moveInto(Ready))
    return Problem;
  StoreWriter &Store = *Ready->Store;

  Ready->From.Basis =
      Basis{digestInputs(Ready->From, Ready->Surveyed)}.encode();
  if (llvm::Error Problem =
          Store.begin(Ready->From, Ready->Whole.Subject, Ready->Tests))
    return Problem;
  const Historian Histories(Ready->Surveyed, Ready->Whole);
  for (const auto &[Test, Reference] :
       llvm::enumerate(Ready->Surveyed.References))
    if (llvm::Error Problem = Store.addTest(Test, Histories.of(Reference), {}))
      return Problem;
  return Store.finish();
}

llvm::Expected<TriedMutant> tryMutant(const MeasureRequest &Request,
                                      const std::string &Id) {
  std::unique_ptr<Prepared> Ready;
  if (llvm::Error Problem = prepare(Request).moveInto(Ready))
    return Problem;
  const std::vector<Mutant> &Mutants = Ready->Whole.Subject.Mutants;
  std::optional<size_t> Found;
  if (llvm::Error Problem = findById(Mutants, Id).moveInto(Found))
    return Problem;
  if (!Found)
    return badInput("there is no mutant '" + printable(Id) + "'",
                    {"choose the --operators that made it; an edit of its "
                     "statement gives it another id"});

  const auto Index = static_cast<unsigned>(*Found);
  MatrixPlan Plan = planForAll(*Ready);
  Plan.Mutants = {Index};
  std::vector Column(Ready->Tests.size(), Verdict::NotRun);
  if (llvm::Error Problem = fillMatrix(
          Ready->judgeContext(), Plan,
          {[&](size_t Test, const History &, llvm::ArrayRef<Verdict> Row,
               const MutantDependencies &) {
            Column[Test] = Row[Index];
            return llvm::Error::success();
          }}))
    return Problem;
  TriedMutant Tried = {Mutants[Index], {}};
  for (const auto &[T, Cell] : llvm::zip_equal(Ready->Tests, Column))
    if (Cell != Verdict::NotRun)
      Tried.Verdicts.emplace_back(T.Name, Cell);
  return Tried;
}

llvm::Expected<Forecast> forecast(const MeasureRequest &Request) {
  std::unique_ptr<Prepared> Ready;
  if (llvm::Error Problem = prepare(Request).moveInto(Ready))
    return Problem;
  const Program &Subject = Ready->Whole.Subject;
  Forecast Result;
  Result.Mutants = Subject.Mutants.size();
  Result.Statements = Subject.statements().size();
  Result.PreparationSeconds = secondsSince(Request.Start);
  const VariantMap Variants(Ready->Surveyed, Ready->Whole);
  double Suite = 0;
  for (const ReferenceRun &Reference : Ready->Surveyed.References)
    if (Reference.SetAside.empty()) {
      ++Result.Tests;
      Result.CellsReached += Variants.reached(Reference).count();
    }
  for (const size_t Test : wholeTestsOf(Ready->judgeContext()))
    Suite += Ready->Surveyed.References[Test].Run.WallSeconds;

  JudgeContext On = Ready->judgeContext();
  const Clock::time_point Start = Clock::now();
  On.Workers.Deadline = after(Start, 5 + 10 * Suite);
  Tally Counts(Subject);
  if (llvm::Error Problem = fillMatrix(
          On, planForAll(*Ready),
          {[&](size_t, const History &Past, llvm::ArrayRef<Verdict> Row,
               const MutantDependencies &) {
            Counts.add(Past, Row);
            return llvm::Error::success();
          }}))
    return Problem;
  Result.Timed = Result.Mutants - Counts.count(Fate::NotRun);
  if (Result.Timed > 0)
    Result.MutantSeconds = secondsSince(Start) *
                           static_cast<double>(Result.Mutants) /
                           static_cast<double>(Result.Timed);
  return Result;
}

} // namespace fep
