#include "report/page/Witnesses.h"

#include "analysis/suite/BitMatrix.h"
#include "results/StoreGoals.h"
#include "llvm/ADT/Sequence.h"

namespace fep::page {

using llvm::BitVector;

static std::vector<unsigned> easiestFirst(const Results &Run) {
  std::vector<unsigned> Tests = positionsOf(candidatesOf(Run).Tests);
  const BitVector IsWhole = Run.wholePrograms();
  std::ranges::stable_sort(Tests, {}, [&](unsigned Test) {
    return std::pair(IsWhole[Test], Run.Histories[Test].Steps);
  });
  return Tests;
}

static void leaveToCases(BitRows &Rows, llvm::ArrayRef<unsigned> Tests,
                         const Results &Run) {
  BitVector InCases;
  for (const auto &[Test, Row] : llvm::zip_equal(Tests, Rows))
    if (Run.Tests[Test].CaseOf)
      InCases |= Row;
  const BitVector IsWhole = Run.wholePrograms();
  for (auto [Test, Row] : llvm::zip_equal(Tests, Rows))
    if (IsWhole[Test])
      Row.reset(InCases);
}

/// For each of \p Tests, the mutants that it is a witness of.
static llvm::Expected<BitRows> readRows(llvm::ArrayRef<unsigned> Tests,
                                        const ReportData &From) {
  std::vector<Verdict> Least;
  for (const size_t Mutant : llvm::seq(From.Subject.Mutants.size()))
    Least.push_back(std::clamp(From.Counts.furthest(Mutant), Verdict::Bypassed,
                               Verdict::Different));
  BitRows ByTest(From.Run.Tests.size());
  std::vector<Verdict> Marked(Least.size());
  if (llvm::Error E =
          From.Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            std::ranges::transform(
                Row, Least, Marked.begin(), [](Verdict Cell, Verdict Wanted) {
                  return Cell >= Wanted ? Verdict::Different : Verdict::NotRun;
                });
            ByTest[Test] = cellsFrom(Verdict::Different, Marked);
          }))
    return E;
  BitRows Rows;
  for (const unsigned Test : Tests)
    Rows.push_back(std::move(ByTest[Test]));
  return Rows;
}

llvm::Expected<Witnesses> findWitnesses(const ReportData &From) {
  Witnesses Seen;
  Seen.Tests = easiestFirst(From.Run);
  if (llvm::Error E = readRows(Seen.Tests, From).moveInto(Seen.Kills))
    return E;
  leaveToCases(Seen.Kills, Seen.Tests, From.Run);
  Seen.OfMutant = transpose(Seen.Kills, From.Subject.Mutants.size());
  BitVector Killed;
  for (const size_t Mutant : llvm::seq(From.Subject.Mutants.size()))
    Killed.push_back(From.Counts.fate(Mutant) == Fate::Killed);
  for (BitVector &Row : Seen.Kills)
    Row &= Killed;

  for (const ComponentKind Kind : AllKinds) {
    // These are what `fep minimize` keeps.
    if (Kind == ComponentKind::DuPath ||
        (isOfMcdc(Kind) && Kind != ComponentKind::Condition))
      continue;
    for (const unsigned Test : Seen.Tests)
      Seen.Covered[Kind].push_back(From.Run.Histories[Test].Covered[Kind]);
    leaveToCases(Seen.Covered[Kind], Seen.Tests, From.Run);
  }
  Seen.OfStatement = transpose(Seen.Covered[ComponentKind::Statement],
                               From.Subject.statements().size());
  return Seen;
}

} // namespace fep::page
