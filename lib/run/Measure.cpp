#include "run/Measure.h"

#include "reuse/Inputs.h"
#include "run/BaseRun.h"
#include "run/StoredRun.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/FindById.h"
#include "support/InterruptHook.h"
#include "support/OutOfTime.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

/// Drops from a diff the suspects that a test still kills. Reused cells clear
/// some. Each of the others is run until its first killer.
static llvm::Error clearSuspects(const MeasureRequest &Request, Prepared &Ready,
                                 const KnownCells &Known) {
  const std::vector<Mutant> &Mutants = Ready.Whole.Subject.Mutants;
  llvm::BitVector IsKilled(Mutants.size());
  const auto NoteKills = [&](size_t Test, llvm::ArrayRef<Verdict> Row) {
    if (!Ready.Tests[Test].CaseOf)
      for (const auto [Index, Cell] : llvm::enumerate(Row))
        if (isKill(Cell) && Ready.Suspects.contains(Mutants[Index].Id))
          IsKilled.set(Index);
  };
  const JudgeContext On = contextWithinBudget(Request, Ready);
  for (const size_t Test : wholeTestsOf(On))
    NoteKills(Test, Known.row(Test));
  const auto KnownOf = std::bind_front(&KnownCells::row, &Known);
  MatrixPlan Plan = {{}, /*StopsAtFirstKill=*/true, Ready.From.Seed, KnownOf};
  if (Known.hasDrawn())
    Plan.LikelyKillers = Known.earlierKillers();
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
    if (llvm::Error Problem = fillMatrix(On, Plan, {Take}).takeError())
      return Problem;
  Ready.keepOnly(IsKilled.flip());
  return llvm::Error::success();
}

/// Duplicates are in one function. So a mark's mutant stays in a diff only if
/// its function has another mutant there.
static void dropLoneMarkBearers(Prepared &Ready) {
  const std::vector<Mutant> &Mutants = Ready.Whole.Subject.Mutants;
  llvm::StringSet<> Functions;
  for (const Mutant &M : Mutants)
    if (!Ready.MarkBearers.contains(M.Id))
      Functions.insert(M.Function);
  llvm::BitVector Kept;
  for (const Mutant &M : Mutants)
    Kept.push_back(Functions.contains(M.Function));
  Ready.keepOnly(Kept);
}

static llvm::Error narrowToRequest(const MeasureRequest &Request,
                                   Prepared &Ready, PriorRuns &Before) {
  if (Request.Survivors) {
    llvm::BitVector Kept;
    for (const Mutant &M : Ready.Whole.Subject.Mutants)
      Kept.push_back(Request.Survivors->contains(M.Id));
    Ready.keepOnly(Kept);
  }
  if (!Ready.Suspects.empty())
    if (llvm::Error Problem = clearSuspects(Request, Ready, Before.gather()))
      return Problem;
  if (!Ready.MarkBearers.empty())
    dropLoneMarkBearers(Ready);
  return llvm::Error::success();
}

/// Returns what `runAndStore` does.
static llvm::Expected<bool> measureOnce(const MeasureRequest &Request) {
  std::unique_ptr<Prepared> Ready;
  std::optional<PriorRuns> Before;
  const auto HasWork = [&](Prepared &Built) -> llvm::Expected<bool> {
    llvm::Expected<bool> IsRenewed = Before.emplace(Request, Built).renewLast();
    return IsRenewed ? !*IsRenewed : std::move(IsRenewed);
  };
  if (llvm::Error Problem = prepare(Request, HasWork).moveInto(Ready))
    return Problem;
  if (!Ready || !Before)
    return false;
  if (llvm::Error Problem = narrowToRequest(Request, *Ready, *Before))
    return Problem;
  llvm::Expected<bool> GoesOn = runAndStore(Request, *Ready, *Before);
  if (GoesOn && *GoesOn)
    llvm::errs() << (Ready->hasTestsPutLast()
                         ? "Going on to the tests that were put last\n"
                         : "Stored what the tests cover; going on to the "
                           "mutants\n");
  return GoesOn;
}

static llvm::Error measureWithinBudget(MeasureRequest Request) {
  if (llvm::Error Problem = measureBase(Request).moveInto(Request.Base))
    return Problem;
  if (!Request.Base.value_or("").empty())
    Request.Sources.push_back(Request.Base.value_or(""));
  endIfStopRequested();
  llvm::Expected<bool> GoesOn = measureOnce(Request);
  if (!GoesOn)
    return GoesOn.takeError();
  Request.PutsTestsLast = false;
  Request.ContinuesLast = true;
  while (GoesOn && *GoesOn)
    GoesOn = measureOnce(Request);
  // If the rest does not fit, the results so far stand.
  return llvm::handleErrors(GoesOn.takeError(), [](const OutOfTime &) {});
}

llvm::Error measure(const MeasureRequest &Request) {
  llvm::Error Problem = measureWithinBudget(Request);
  if (Problem.isA<OutOfTime>())
    llvm::consumeError(writeFile(outOfTimeFile(Request.Store), ""));
  return Problem;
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
  if (llvm::Error Problem = fillMatrix(Ready->judgeContext(), Plan,
                                       {[&](size_t Test, const History &,
                                            llvm::ArrayRef<Verdict> Row,
                                            const MutantDependencies &) {
                                         Column[Test] = Row[Index];
                                         return llvm::Error::success();
                                       }})
                                .takeError())
    return Problem;
  TriedMutant Tried = {Mutants[Index], {}};
  for (const auto &[T, Cell] : llvm::zip_equal(Ready->Tests, Column))
    if (Cell != Verdict::NotRun)
      Tried.Verdicts.emplace_back(T.Name, Cell);
  return Tried;
}

llvm::Expected<Forecast> forecast(MeasureRequest Request) {
  Request.From.BudgetSeconds.reset();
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
  MatrixPlan Plan = planForAll(*Ready);
  Plan.MeetsEveryTest = !Plan.StopsAtFirstKill;
  Plan.SkipsCompletion = true;
  const auto Drop = [](auto &&...) { return llvm::Error::success(); };
  if (llvm::Error Problem = fillMatrix(On, Plan, {Drop}).moveInto(Result.Timed))
    return Problem;
  if (Result.Timed > 0)
    Result.MutantSeconds = secondsSince(Start) *
                           static_cast<double>(Result.Mutants) /
                           static_cast<double>(Result.Timed);
  return Result;
}

} // namespace fep
