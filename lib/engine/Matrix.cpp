#include "engine/Matrix.h"

#include "engine/Completion.h"
#include "engine/Fates.h"
#include "engine/Obstacle.h"
#include "support/Error.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

namespace {

/// A matrix that should take less than this is not worth dividing.
constexpr double ShortRunSeconds = 20;
/// One that has taken this long after all is divided from then on. It gets as
/// long again if two thirds of its many tests are done in time.
constexpr double OverdueSeconds = 45;

class MatrixFiller {
public:
  MatrixFiller(const JudgeContext &On, const MatrixPlan &Plan,
               const MatrixSink &Sink)
      : On(On), Plan(Plan), Sink(Sink), Variants(On.Surveyed, On.Whole),
        Tests(wholeTestsOf(On)), Known(On, Variants, Plan.Known) {}

  llvm::Expected<size_t> fill() {
    const double Seconds = Plan.Share.Of ? 0 : guessSeconds();
    const bool IsShort =
        Seconds < ShortRunSeconds && valueOf("FEP_FATES_FIRST").empty();

    llvm::Expected<bool> IsDone =
        Plan.Share.Of || (Sink.Walk && wantsWholeMatrix() && IsShort) ? stream()
                                                                      : false;
    if (!IsDone)
      return IsDone.takeError();
    llvm::Expected<size_t> Settled =
        *IsDone ? Plan.Mutants.size() : putFatesFirst(Seconds);
    if (!Settled || Plan.Share.Of || Known.countOut() < Tests.size())
      return Settled;
    const llvm::StringRef Why =
        Tests.empty() ? VaryingOriginal : Known.Notes[Tests.front()].SetAside;
    return Why == VaryingOriginal ? noTestRepeats()
                                  : broken("no test is left to judge mutants",
                                           {"'" + On.Tests[Tests.front()].Name +
                                                "' is set aside: " + Why.str(),
                                            "give it more time"});
  }

private:
  bool wantsWholeMatrix() const {
    return !On.Program.OnlyRecords && !On.Workers.Deadline &&
           !Plan.StopsAtFirstKill && !Plan.SkipsCompletion;
  }

  /// The time that the cells would take, judged from a sample of the tests.
  double guessSeconds() const {
    constexpr size_t MostTests = 200;
    const size_t Stride = llvm::divideCeil(Tests.size(), MostTests);
    double Seconds = 1e-6;
    for (size_t At = 0; At < Tests.size(); At += Stride) {
      const ReferenceRun &Reference = On.Surveyed.References[Tests[At]];
      const llvm::BitVector Reached = Variants.reached(Reference);
      const std::vector<Verdict> Row = Known.row(Tests[At]);
      const size_t Cells = llvm::count_if(Plan.Mutants, [&](unsigned Mutant) {
        return Reached[Mutant] && Row[Mutant] == Verdict::NotRun;
      });
      Seconds +=
          static_cast<double>(Stride * Cells) * secondsPerCell(Reference);
    }
    return Seconds / On.Workers.Count;
  }

  llvm::Error deliver(size_t Test, llvm::ArrayRef<Verdict> Cells,
                      RowTaker Take) const {
    std::vector Row(On.Whole.Subject.Mutants.size(), Verdict::NotRun);
    for (const auto [Mutant, Cell] : llvm::zip(Plan.Mutants, Cells))
      Row[Mutant] = Cell;
    const fep::Test &T = On.Tests[Test];
    const ReferenceRun &Reference = On.Surveyed.References[Test];
    const Amendment &Noted = Known.Notes[T.CaseOf.value_or(Test)];
    History Past = Variants.history(Reference);
    Past.Spent = Known.Spent[Test];
    Past.DiscardsCases = Noted.DiscardsCases && !T.CaseOf;
    if (!T.CaseOf && Reference.takesPart())
      Past.Obstacle = obstacleOf(T, Reference);
    if (Noted.SetAside && Past.SetAside.empty()) {
      Past.SetAside = Noted.SetAside;
      Past.Covered = On.Whole.Subject.noComponents();
    }
    return Take(Test, std::move(Past), Row, Noted.Dependencies);
  }

  llvm::Error deliver(const Judged &Found, RowTaker Take) const {
    for (const JudgedRow &Row : Found.Rows)
      if (llvm::Error Problem = deliver(Row.Test, Row.Cells, Take))
        return Problem;
    return llvm::Error::success();
  }

  llvm::Error deliverSetAside(RowTaker Take) const {
    for (size_t Test = 0; Test < On.Tests.size(); ++Test)
      if (!On.Surveyed.References[Test].takesPart() && Plan.Share.has(Test))
        if (llvm::Error Problem = deliver(Test, {}, Take))
          return Problem;
    return llvm::Error::success();
  }

  llvm::Error amend(const Confirmation &Kills) {
    for (auto [Whole, Change] : Kills.amendments()) {
      Known.note(Whole, Change);
      for (const size_t Test : Known.withCases(Whole)) {
        if (llvm::Error Problem = Sink.Amend(Test, Change))
          return Problem;
        Change.DiscardsCases = false;
      }
    }
    return llvm::Error::success();
  }

  /// Delivers each row as it comes, and corrects the rows at the end. Returns
  /// false if it was stopped or took too long. The ledger then has its cells.
  llvm::Expected<bool> stream() {
    JudgeContext Briefly = On;
    if (!Plan.Share.Of)
      Briefly.Workers.Deadline = after(Clock::now(), OverdueSeconds);
    if (llvm::Error Problem = deliverSetAside(Sink.Add))
      return Problem;
    Confirmation Kills(Briefly, Variants, Plan.Mutants);
    for (const auto [Position, Mutant] : llvm::enumerate(Plan.Mutants))
      if (Plan.isConfirmed(Mutant))
        Kills.presume(Position);
    const auto Take = [&](const Judged &Found) {
      if (++Streamed == 2 * Tests.size() / 3 && Streamed >= EnoughTests &&
          Briefly.Workers.Deadline)
        Briefly.Workers.Deadline =
            after(*Briefly.Workers.Deadline, OverdueSeconds);
      Known.note(Found);
      if (!Found.OriginalVaries)
        Kills.note(Found);
      llvm::Error Problem = deliver(Found, Sink.Add);
      // A shard never needs the ledger again, and its matrix may be huge.
      if (Plan.Share.Of)
        Known.Notes[Found.test()].Dependencies = {};
      else
        Known.keep(Found);
      return Problem;
    };
    const auto Earlier = std::bind_front(&Ledger::row, &Known);
    const size_t TestsInAll =
        llvm::count_if(On.Tests, [](const Test &T) { return !T.CaseOf; });
    Progress Shown("Running mutants", Plan.Mutants.size() * Tests.size(),
                   "cells");
    llvm::Expected<bool> Finished =
        judgeBlock(Briefly, Variants,
                   {Tests, Plan.Mutants, TestsInAll,
                    Plan.Known ? KnownRow(Earlier) : KnownRow(), Plan.Share},
                   Shown, Take);
    Shown.erase();
    if (Finished && *Finished)
      Finished = Kills.run(Sink.Walk);
    if (Finished && *Finished)
      if (llvm::Error Problem = amend(Kills))
        return Problem;
    return Finished;
  }

  /// Gives \p Take all rows as the ledger has them.
  llvm::Error deliverLedger(const FateFinder &Fates, RowTaker Take) const {
    if (llvm::Error Problem = deliverSetAside(Take))
      return Problem;
    const auto Confirmed = [&](size_t Test) {
      std::vector<Verdict> Row = Known.row(Test);
      for (auto [Mutant, Cell] : llvm::enumerate(Row))
        if (isKill(Cell) && !Fates.isSettled(Mutant))
          Cell = Verdict::NotRun;
      return Row;
    };
    llvm::BitVector IsKilled(Plan.Mutants.size());
    const auto Deliver = [&](Judged Found) {
      if (Plan.StopsAtFirstKill && !Known.isOut(Found.test()))
        keepFirstKills(Found, IsKilled);
      return deliver(Found, Take);
    };
    std::vector<size_t> Order = Fates.tests();
    llvm::copy_if(Tests, std::back_inserter(Order),
                  [&](size_t Test) { return Known.isOut(Test); });
    Progress Unshown("", 0, "", ProgressDisplay::none());
    return judgeBlock(On, Variants,
                      {.Tests = Order,
                       .Mutants = Plan.Mutants,
                       .TestsInAll = EnoughTests,
                       .Known = Confirmed,
                       .RunsNothing = true},
                      Unshown, Deliver)
        .takeError();
  }

  /// Blanks the cells of the mutants that an earlier test has killed, so that
  /// the rows do not show how the tests were divided into waves.
  static void keepFirstKills(Judged &Found, llvm::BitVector &IsKilled) {
    for (JudgedRow &Row : Found.Rows)
      for (const unsigned Position : IsKilled.set_bits())
        Row.Cells[Position] = Verdict::NotRun;
    for (const auto [Position, Cell] : llvm::enumerate(Found.cells()))
      if (isKill(Cell))
        IsKilled.set(Position);
  }

  llvm::Error pause(const FateFinder &Fates, double SecondsLeft,
                    Progress &Shown) const {
    if (!Sink.OnPause)
      return llvm::Error::success();
    Shown.erase();
    return Sink.OnPause(
        {Fates.survivors(), Fates.isDone(), SecondsLeft,
         [&](RowTaker Take) { return deliverLedger(Fates, Take); }});
  }

  llvm::Error settleFates(FateFinder &Fates) const {
    Progress Shown("Settling fates",
                   llvm::count_if(Plan.Mutants,
                                  [&](unsigned Mutant) {
                                    return !Fates.isSettled(Mutant);
                                  }),
                   "mutants");
    while (!Fates.isDone()) {
      llvm::Expected<bool> Finished = Fates.settleBatch(
          Shown, Plan.LikelyKillers.empty() ? 0 : Plan.Mutants.size());
      if (!Finished || !*Finished)
        return Finished.takeError();
      if (llvm::Error Problem = pause(Fates, Fates.secondsLeft(), Shown))
        return Problem;
    }
    return llvm::Error::success();
  }

  /// Returns early if a test has to be set aside, since that may open fates.
  llvm::Error complete(FateFinder &Fates) {
    Completion Rest(On, Variants, Plan.Mutants, Fates.tests(), Known);
    Progress Shown("Completing the matrix", Rest.cellsLeft(), "cells");
    for (const size_t OutBefore = Known.countOut(); !Rest.isDone();) {
      llvm::Expected<bool> Finished = Rest.runSlice(Shown);
      const bool LostTest = Known.countOut() != OutBefore;
      if (LostTest)
        Fates.reopen();
      if (!Finished || !*Finished || (LostTest && !Fates.isDone()))
        return Finished.takeError();
      if (!Rest.isDone())
        if (llvm::Error Problem = pause(Fates, Rest.secondsLeft(), Shown))
          return Problem;
    }
    return llvm::Error::success();
  }

  /// The mutants that the first batch is to settle in a second, if all cells
  /// take \p Seconds.
  double firstRate(double Seconds) const {
    const auto Mutants = static_cast<double>(Plan.Mutants.size());

    // The guess may be far too low, as where mutants hang or fill memory.
    constexpr double MostPerWorker = 16;
    return std::min(Mutants / Seconds, MostPerWorker * On.Workers.Count);
  }

  /// Each batch of fates starts every test again. That does not pay if the
  /// tests are many, and either the whole matrix is only minutes away, or those
  /// starts would be much of the \p Seconds that it takes.
  bool isCheaperByTests(double Seconds) const {
    constexpr size_t MostStreamsLeft = 8;
    constexpr double UsualBatches = 8, MostShareOfStarts = 0.1;
    if (Streamed >= EnoughTests && MostStreamsLeft * Streamed >= Tests.size())
      return true;
    double Starts = 0;
    for (const size_t Test : Tests)
      Starts += On.Surveyed.References[Test].Run.WallSeconds;
    return wantsWholeMatrix() && Tests.size() >= EnoughTests &&
           UsualBatches * Starts / On.Workers.Count >
               MostShareOfStarts * Seconds;
  }

  /// Settles one batch for a first score, and then goes on test by test.
  llvm::Error finishByTests(FateFinder &Fates) {
    constexpr size_t FirstSample = 200;
    Progress Unshown("", 0, "", ProgressDisplay::none());
    llvm::Expected<bool> Finished = Fates.settleBatch(Unshown, FirstSample);
    if (!Finished || !*Finished)
      return Finished.takeError();
    if (llvm::Error Problem = complete(Fates))
      return Problem;
    return Fates.isDone()
               ? llvm::Error::success()
               : Fates.settleBatch(Unshown, Plan.Mutants.size()).takeError();
  }

  llvm::Expected<size_t> putFatesFirst(double Seconds) {
    FateFinder Fates(On, Variants, Plan, Known, firstRate(Seconds));
    if (isCheaperByTests(Seconds) && !Fates.isDone())
      if (llvm::Error Problem = finishByTests(Fates))
        return Problem;
    for (bool GoesOn = !On.Program.OnlyRecords; GoesOn;
         GoesOn = !Fates.isDone() && !On.Workers.isOverdue()) {
      if (llvm::Error Problem = settleFates(Fates))
        return Problem;
      if (Fates.isDone() && !Plan.StopsAtFirstKill && !Plan.SkipsCompletion)
        if (llvm::Error Problem = complete(Fates))
          return Problem;
    }
    const auto AddAll = [&] { return deliverLedger(Fates, Sink.Add); };
    if (llvm::Error Problem = Sink.OnEnd ? Sink.OnEnd(AddAll) : AddAll())
      return Problem;
    return Fates.settledStart();
  }

  const JudgeContext &On;
  const MatrixPlan &Plan;
  const MatrixSink &Sink;
  const VariantMap Variants;
  /// The indices of the tests that take part and are not cases.
  const std::vector<size_t> Tests;
  Ledger Known;
  /// How many tests `stream` has delivered.
  size_t Streamed = 0;
};

} // namespace

llvm::Expected<size_t> fillMatrix(const JudgeContext &On,
                                  const MatrixPlan &Plan,
                                  const MatrixSink &Sink) {
  return MatrixFiller(On, Plan, Sink).fill();
}

llvm::Error noTestRepeats() {
  return broken("no test gives the same result twice without any mutant",
                {"keep times, process ids and random numbers out of the "
                 "program's output"});
}

} // namespace fep
