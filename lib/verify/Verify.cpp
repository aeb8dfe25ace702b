#include "verify/Verify.h"

#include "support/Error.h"
#include "verify/Evidence.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

llvm::StringRef name(Agreement Class) {
  static constexpr llvm::StringLiteral Names[] = {"agree", "undefined",
                                                  "budget", "wrong"};
  return Names[static_cast<size_t>(Class)];
}

Agreement compareVerdicts(Verdict Stored, Verdict StandAlone) {
  // Past the budget, the mutant was free to do anything.
  if (Stored == Verdict::TimedOut && StandAlone != Verdict::NotRun)
    return isKill(StandAlone) ? Agreement::Agree : Agreement::Budget;
  return StandAlone == (isKill(Stored) ? Stored : Verdict::Survived)
             ? Agreement::Agree
             : Agreement::Wrong;
}

size_t Verification::count(Agreement Class) const {
  return std::ranges::count(Cells, Class, &CheckedCell::Class);
}

double Verification::undefinedPercent() const {
  return 100.0 * static_cast<double>(count(Agreement::Undefined)) /
         static_cast<double>(Cells.size());
}

static llvm::Expected<std::vector<Trial>> readTrials(StoreReader &Store,
                                                     const VerifyPlan &Plan) {
  const std::vector<Mutant> &Mutants = Store.results().Subject.Mutants;
  std::vector<Trial> Trials;
  for (const size_t TestIndex : Plan.Tests) {
    llvm::Expected<llvm::ArrayRef<Verdict>> Row = Store.row(TestIndex);
    if (!Row)
      return Row.takeError();
    for (const size_t Index : Plan.Mutants)
      // Alone, a static initializer changes before any case has begun.
      if ((*Row)[Index] != Verdict::NotRun &&
          !(Store.results().Tests[TestIndex].Command.Case &&
            Mutants[Index].Operator == "dsa"))
        Trials.push_back({&Mutants[Index], TestIndex, (*Row)[Index]});
  }
  if (Trials.empty())
    return badInput("the store has no verdict to verify in this sample",
                    {"let 'fep run' finish on a program that has mutants"});
  std::ranges::sort(Trials, {}, [](const Trial &Cell) {
    return std::pair(Cell.Change, Cell.TestIndex);
  });
  return Trials;
}

/// The tests on which the stand-alone original does not do what was stored,
/// each with the evidence that excuses it, or "".
using StrayTests = std::map<size_t, std::string>;

static llvm::Expected<StrayTests> checkOriginal(Observer &Runs,
                                                const Results &Stored,
                                                llvm::ArrayRef<size_t> Tests) {
  if (llvm::Error Problem = Runs.runOriginal(Tests))
    return Problem;
  std::vector<Trial> Differing;
  for (const size_t Index : Tests)
    if (!reproduces(Runs.reference(Index), Stored.Histories[Index]))
      Differing.push_back({nullptr, Index});
  auto Evidence = findEvidence(Runs, Differing);
  if (!Evidence)
    return Evidence.takeError();
  if (static_cast<size_t>(llvm::count(*Evidence, "")) == Tests.size())
    return reproducesNothing(Stored.From, Stored.Tests[Tests.front()]);
  StrayTests Stray;
  for (const auto &[Cell, Sentence] : llvm::zip(Differing, *Evidence))
    Stray[Cell.TestIndex] = Sentence;
  return Stray;
}

static CheckedCell classify(const Trial &Cell, const Observation &Seen,
                            const StrayTests &Stray) {
  CheckedCell Checked{Cell.Change,
                      Cell.TestIndex,
                      Cell.Stored,
                      Seen.Result,
                      compareVerdicts(Cell.Stored, Seen.Result),
                      {}};
  const auto Excuse = Stray.find(Cell.TestIndex);
  if (Seen.Result == Verdict::NotRun) {
    Checked.Evidence = "it does not compile: " + Seen.BuildError;
  } else if (Excuse != Stray.end() && Excuse->second.empty()) {
    Checked.Class = Agreement::Wrong;
    Checked.Evidence = "the original does not give this test's stored result; "
                       "did its input change?";
  } else if (Excuse != Stray.end() && Checked.Class == Agreement::Wrong) {
    Checked.Class = Agreement::Undefined;
    Checked.Evidence = "in the original, " + Excuse->second;
  }
  return Checked;
}

static llvm::Error excuseUndefined(Observer &Runs,
                                   std::vector<CheckedCell> &Cells) {
  std::vector<CheckedCell *> Unexplained;
  std::vector<Trial> Trials;
  for (CheckedCell &Cell : Cells)
    if (Cell.Class == Agreement::Wrong && Cell.Evidence.empty()) {
      Unexplained.push_back(&Cell);
      Trials.push_back({Cell.Change, Cell.TestIndex, Cell.Stored});
    }
  auto Evidence = findEvidence(Runs, Trials);
  if (!Evidence)
    return Evidence.takeError();
  for (const auto &[Cell, Sentence] : llvm::zip(Unexplained, *Evidence))
    if (!Sentence.empty()) {
      Cell->Class = Agreement::Undefined;
      Cell->Evidence = Sentence;
    }
  return llvm::Error::success();
}

/// A stand-alone mutant is on from the start, so it may act in a constructor or
/// a fixture of the whole suite. That shows where it fails both the whole
/// program and a case that does not reach it, and then says nothing of any case
/// there.
static llvm::Error dropActingOutsideCases(StoreReader &Store,
                                          std::vector<CheckedCell> &Cells) {
  const Results &Stored = Store.results();
  const auto ProgramOfDiffering = [&](const CheckedCell &Cell) {
    const Test &T = Stored.Tests[Cell.TestIndex];
    return Cell.Class == Agreement::Wrong && Cell.Evidence.empty() &&
                   T.Command.Case
               ? T.CaseOf
               : std::nullopt;
  };
  std::set<std::pair<const Mutant *, std::optional<size_t>>> Outside;
  for (const CheckedCell &Cell : Cells) {
    const std::optional<size_t> Program = ProgramOfDiffering(Cell);
    if (!Program || isReached(Cell.Stored))
      continue;
    llvm::Expected<llvm::ArrayRef<Verdict>> Whole = Store.row(*Program);
    if (!Whole)
      return Whole.takeError();
    if (isKill((*Whole)[Cell.Change - Stored.Subject.Mutants.data()]))
      Outside.emplace(Cell.Change, Program);
  }
  if (const size_t Dropped = std::erase_if(Cells, [&](const CheckedCell &Cell) {
        return Outside.contains({Cell.Change, ProgramOfDiffering(Cell)});
      }))
    warn(fmt::format("{} of the cells cannot be verified: alone, their mutants "
                     "act outside the case",
                     Dropped));
  return llvm::Error::success();
}

llvm::Expected<Verification> verify(StoreReader &Store,
                                    const VerifyPlan &Plan) {
  const Results &Stored = Store.results();
  if (llvm::Error Problem = checkBuildable(Stored, "verify"))
    return Problem;
  llvm::Expected<std::vector<Trial>> Trials = readTrials(Store, Plan);
  if (!Trials)
    return Trials.takeError();
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();

  // A test that an interrupted run did not get to has no history either.
  std::set<size_t> Tests;
  for (const Trial &Cell : *Trials)
    Tests.insert(Cell.TestIndex);
  Observer Runs(Stored, Plan.LinkFlags, Plan.Jobs, *Scratch);
  llvm::Expected<StrayTests> Stray =
      checkOriginal(Runs, Stored, llvm::to_vector(Tests));
  if (!Stray)
    return Stray.takeError();
  // Stand-alone, a case runs without those before it, and may need them.
  llvm::erase_if(*Trials, [&](const Trial &Cell) {
    return Stored.Tests[Cell.TestIndex].Command.Case &&
           Stray->contains(Cell.TestIndex);
  });
  for (const size_t Index : llvm::make_first_range(*Stray))
    if (Stored.Tests[Index].Command.Case)
      warn("'" + Stored.Tests[Index].Name +
           "' does not pass by itself, and is not verified");
  auto Seen = Runs.observe(*Trials, Flavor::AsMeasured);
  if (!Seen)
    return Seen.takeError();

  Verification Result;
  for (const auto &[Cell, Run] : llvm::zip(*Trials, *Seen))
    Result.Cells.push_back(classify(Cell, Run, *Stray));
  if (llvm::Error Problem = dropActingOutsideCases(Store, Result.Cells))
    return Problem;
  if (llvm::Error Problem = excuseUndefined(Runs, Result.Cells))
    return Problem;
  return Result;
}

} // namespace fep
