#include "verify/Verify.h"

#include "support/Error.h"
#include "verify/Builder.h"
#include "verify/MutantColumn.h"
#include "llvm/ADT/STLExtras.h"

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

size_t count(llvm::ArrayRef<CheckedCell> Cells, Agreement Class) {
  return std::ranges::count(Cells, Class, &CheckedCell::Class);
}

bool Verification::passed() const {
  return count(Cells, Agreement::Wrong) + count(Fates, Agreement::Wrong) == 0;
}

static Verdict fateOf(const Results &Stored, llvm::ArrayRef<Verdict> ByTest) {
  for (const Verdict Kill :
       {Verdict::Different, Verdict::Crashed, Verdict::TimedOut})
    if (llvm::is_contained(ByTest, Kill))
      return Kill;
  // A case adds nothing to what its whole program says.
  for (const auto &[Index, Cell] : llvm::enumerate(ByTest))
    if (Cell == Verdict::NotRun && Stored.takesPart(Index) &&
        !Stored.Tests[Index].CaseOf)
      return Verdict::NotRun;
  return *std::ranges::max_element(ByTest);
}

static llvm::Expected<std::vector<MutantColumn>>
readColumns(StoreReader &Store, llvm::ArrayRef<size_t> Mutants) {
  const Results &Stored = Store.results();
  std::vector<MutantColumn> Columns;
  for (const size_t Index : Mutants)
    Columns.push_back({&Stored.Subject.Mutants[Index],
                       std::vector<Verdict>(Stored.Tests.size())});
  if (llvm::Error Problem =
          Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            for (auto [Index, Each] : llvm::zip_equal(Mutants, Columns))
              Each.ByTest[Test] = Row[Index];
          }))
    return Problem;
  std::erase_if(Columns, [](const MutantColumn &Each) {
    return llvm::all_of(Each.ByTest,
                        [](Verdict Cell) { return Cell == Verdict::NotRun; });
  });
  for (MutantColumn &Each : Columns)
    Each.Fate = fateOf(Stored, Each.ByTest);
  return Columns;
}

llvm::Expected<Verification> verify(StoreReader &Store,
                                    const VerifyPlan &Plan) {
  const Results &Stored = Store.results();
  if (llvm::Error Problem = checkBuildable(Stored, "verify"))
    return Problem;
  llvm::Expected<std::vector<MutantColumn>> Columns =
      readColumns(Store, Plan.Mutants);
  if (!Columns)
    return Columns.takeError();
  llvm::Expected<Verification> Result =
      Columns->empty()           ? Verification()
      : !Stored.From.isProject() ? verifyPool(Stored, *Columns, Plan)
                                 : verifyProject(Stored, *Columns, Plan.Jobs);
  if (Result && Result->Cells.empty() && Result->Fates.empty())
    return badInput("the store has no verdict to verify in this sample",
                    {"let 'fep run' finish on a program that has mutants"});
  return Result;
}

} // namespace fep
