#include "verify/Evidence.h"
#include "verify/MutantColumn.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

/// Adds the mutant's cells on \p Tests to \p Trials. If none of those gives the
/// mutant's stored kill, a test that does is added too, so that the fate can be
/// judged.
static void addTrials(const MutantColumn &Stored, llvm::ArrayRef<size_t> Tests,
                      std::vector<CellToRun> &Trials) {
  std::set<size_t> Chosen;
  for (const size_t Index : Tests)
    if (Stored.ByTest[Index] != Verdict::NotRun)
      Chosen.insert(Index);
  if (isKill(Stored.Fate) && llvm::none_of(Chosen, [&](size_t Index) {
        return Stored.ByTest[Index] == Stored.Fate;
      }))
    Chosen.insert(llvm::find(Stored.ByTest, Stored.Fate) -
                  Stored.ByTest.begin());
  for (const size_t Index : Chosen)
    Trials.push_back({Stored.Change, Index, Stored.ByTest[Index]});
}

/// The tests on which the stand-alone original does not do what was stored,
/// each with the evidence that excuses it, or "".
using DifferingTests = std::map<size_t, std::string>;

static llvm::Expected<DifferingTests>
checkOriginal(StandAloneRunner &Runs, const Results &Stored,
              llvm::ArrayRef<size_t> Tests) {
  if (llvm::Error Problem = Runs.runOriginal(Tests))
    return Problem;
  std::vector<CellToRun> Differing;
  for (const size_t Index : Tests)
    if (!reproduces(Runs.reference(Index), Stored.Histories[Index]))
      Differing.push_back({nullptr, Index});
  auto Evidence = findEvidence(Runs, Differing);
  if (!Evidence)
    return Evidence.takeError();
  if (static_cast<size_t>(llvm::count(*Evidence, "")) == Tests.size())
    return reproducesNothing(Stored.From, Stored.Tests[Tests.front()]);
  DifferingTests Explained;
  for (const auto &[Cell, Sentence] : llvm::zip(Differing, *Evidence))
    Explained[Cell.TestIndex] = Sentence;
  return Explained;
}

static CheckedCell classify(const CellToRun &Cell, const Observation &Seen,
                            const DifferingTests &Differing) {
  CheckedCell Checked{Cell.Change,
                      Cell.TestIndex,
                      Cell.Stored,
                      Seen.Result,
                      compareVerdicts(Cell.Stored, Seen.Result),
                      {}};
  const auto Excuse = Differing.find(Cell.TestIndex);
  if (Seen.Result == Verdict::NotRun) {
    Checked.Evidence = "it does not compile: " + Seen.BuildError;
  } else if (Excuse != Differing.end() && Excuse->second.empty()) {
    Checked.Class = Agreement::Wrong;
    Checked.Evidence = "the original does not give this test's stored result; "
                       "did its input change?";
  } else if (Excuse != Differing.end() && Checked.Class == Agreement::Wrong) {
    Checked.Class = Agreement::Undefined;
    Checked.Evidence = "in the original, " + Excuse->second;
  }
  return Checked;
}

/// Seeks evidence for each of \p Cells that \p Differs and has none yet.
static llvm::Error
excuseUndefined(StandAloneRunner &Runs,
                llvm::MutableArrayRef<CheckedCell> Cells,
                llvm::function_ref<bool(const CheckedCell &)> Differs) {
  std::vector<CheckedCell *> Unexplained;
  std::vector<CellToRun> Trials;
  for (CheckedCell &Cell : Cells)
    if (Cell.TestIndex && Cell.Evidence.empty() && Differs(Cell)) {
      Unexplained.push_back(&Cell);
      Trials.push_back({Cell.Change, *Cell.TestIndex, Cell.Stored});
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

static llvm::Expected<std::vector<CheckedCell>>
checkCells(StandAloneRunner &Runs, const Results &Stored,
           llvm::ArrayRef<CellToRun> Trials) {
  std::vector<CheckedCell> Cells;
  if (Trials.empty())
    return Cells;
  std::set<size_t> Tests;
  for (const CellToRun &Cell : Trials)
    Tests.insert(Cell.TestIndex);
  llvm::Expected<DifferingTests> Differing =
      checkOriginal(Runs, Stored, llvm::to_vector(Tests));
  if (!Differing)
    return Differing.takeError();
  auto Seen = Runs.observe(Trials, Flavor::AsMeasured);
  if (!Seen)
    return Seen.takeError();
  for (const auto &[Cell, Run] : llvm::zip(Trials, *Seen))
    Cells.push_back(classify(Cell, Run, *Differing));
  if (llvm::Error Problem =
          excuseUndefined(Runs, Cells, [](const CheckedCell &Cell) {
            return Cell.Class == Agreement::Wrong;
          }))
    return Problem;
  return Cells;
}

/// The mutants that some test kills stand-alone.
static std::set<const Mutant *> killedIn(llvm::ArrayRef<CheckedCell> Cells) {
  std::set<const Mutant *> Killed;
  for (const CheckedCell &Cell : Cells)
    if (isKill(Cell.StandAlone))
      Killed.insert(Cell.Change);
  return Killed;
}

/// A mutant that only times out, and has passed all of \p Cells, may really
/// hang on another test. These are its other timeouts.
static std::vector<CellToRun>
untriedTimeouts(llvm::ArrayRef<MutantColumn> Columns,
                llvm::ArrayRef<CheckedCell> Cells) {
  const std::set<const Mutant *> Killed = killedIn(Cells);
  std::set<std::pair<const Mutant *, std::optional<size_t>>> Tried;
  for (const CheckedCell &Cell : Cells)
    Tried.emplace(Cell.Change, Cell.TestIndex);
  std::vector<CellToRun> Trials;
  for (const MutantColumn &Each : Columns)
    if (Each.Fate == Verdict::TimedOut && !Killed.contains(Each.Change))
      for (const auto &[Index, Cell] : llvm::enumerate(Each.ByTest))
        if (Cell == Verdict::TimedOut && !Tried.contains({Each.Change, Index}))
          Trials.push_back({Each.Change, Index, Cell});
  return Trials;
}

/// Checks one mutant's fate. Returns none unless \p Cells, which are that
/// mutant's, settle the fate.
static std::optional<CheckedCell> checkFate(const MutantColumn &Stored,
                                            llvm::ArrayRef<CheckedCell> Cells) {
  const auto Kill = llvm::find_if(
      Cells, [](const CheckedCell &Cell) { return isKill(Cell.StandAlone); });
  const bool IsKilled = Kill != Cells.end();
  // To count as not killed, the mutant must have been run on every test that
  // could have killed it.
  const auto Matters = isKill(Stored.Fate) ? isKill : isReached;
  if (Stored.Fate == Verdict::NotRun ||
      (!IsKilled &&
       llvm::count_if(Stored.ByTest, Matters) !=
           std::ranges::count_if(Cells, Matters, &CheckedCell::Stored)))
    return std::nullopt;
  CheckedCell Fate = {
      Stored.Change,    std::nullopt,
      Stored.Fate,      IsKilled ? Kill->StandAlone : Verdict::Survived,
      Agreement::Agree, {}};
  if (!Cells.empty() && Cells.front().StandAlone == Verdict::NotRun)
    return std::nullopt;
  if (IsKilled == isKill(Stored.Fate))
    return Fate;
  // A fate that differs is excused only if each cell that makes it differ is
  // excused.
  for (const CheckedCell &Cell : Cells)
    if (isKill(Cell.Stored) != isKill(Cell.StandAlone) &&
        Fate.Class != Agreement::Wrong) {
      Fate.Class = Cell.Class == Agreement::Undefined ? Agreement::Undefined
                                                      : Agreement::Wrong;
      Fate.Evidence = Cell.Evidence;
    }
  return Fate;
}

llvm::Expected<Verification> verifyPool(const Results &Stored,
                                        llvm::ArrayRef<MutantColumn> Columns,
                                        const VerifyPlan &Plan) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  StandAloneRunner Runs(Stored, Plan.LinkFlags, Plan.Jobs, *Scratch);
  std::vector<CellToRun> Trials;
  for (const MutantColumn &Each : Columns)
    addTrials(Each, Plan.Tests, Trials);
  Verification Result;
  std::vector<CheckedCell> &Cells = Result.Cells;
  if (llvm::Error Problem = checkCells(Runs, Stored, Trials).moveInto(Cells))
    return Problem;
  auto More = checkCells(Runs, Stored, untriedTimeouts(Columns, Cells));
  if (!More)
    return More.takeError();
  llvm::append_range(Cells, *More);
  std::ranges::sort(Cells, {}, [](const CheckedCell &Cell) {
    return std::pair(Cell.Change, Cell.TestIndex);
  });

  // A timeout that does not repeat needs an excuse only where a fate rests on
  // it.
  const std::set<const Mutant *> Killed = killedIn(Cells);
  if (llvm::Error Problem =
          excuseUndefined(Runs, Cells, [&](const CheckedCell &Cell) {
            return Cell.Class == Agreement::Budget &&
                   !Killed.contains(Cell.Change);
          }))
    return Problem;
  for (const MutantColumn &Each : Columns) {
    const auto Own =
        std::ranges::equal_range(Cells, Each.Change, {}, &CheckedCell::Change);
    if (const auto Fate =
            checkFate(Each, {std::to_address(Own.begin()), Own.size()}))
      Result.Fates.push_back(*Fate);
  }
  return Result;
}

} // namespace fep
