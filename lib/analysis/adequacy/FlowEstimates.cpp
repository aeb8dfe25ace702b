#include "analysis/adequacy/FlowEstimates.h"

#include "llvm/ADT/STLExtras.h"

namespace fep {

llvm::SmallVector<unsigned, 2> statementsOf(const Program &Subject,
                                            ComponentRef Which) {
  if (Which.Kind == ComponentKind::Statement)
    return {Which.Index};
  const Component &Own = Subject[Subject.pairOrSelf(Which)];
  llvm::SmallVector<unsigned, 2> Statements;
  const auto Add = [&](const Component &C) {
    if (const auto Index = C.needed(ComponentKind::Statement);
        Index && !llvm::is_contained(Statements, *Index))
      Statements.push_back(*Index);
  };
  Add(Own);
  if (const auto Source = Own.needed(ComponentKind::Definition))
    Add(Subject[{ComponentKind::Definition, *Source}]);
  return Statements;
}

FlowEstimates::FlowEstimates(const Results &Run,
                             llvm::ArrayRef<ComponentRef> Wanted,
                             const llvm::BitVector &Chosen)
    : Run(Run), Chosen(Chosen), IsWhole(Run.wholePrograms()),
      Owned(mutantsByOwner(Run.Subject)) {
  PerKind<llvm::BitVector> InCases = Run.Subject.noComponents();
  for (const ComponentKind Kind : AllKinds) {
    Places[Kind].resize(Run.Subject.Components[Kind].size());
    for (const unsigned Test : Chosen.set_bits())
      if (Run.Tests[Test].CaseOf)
        InCases[Kind] |= Run.Histories[Test].Covered[Kind];
  }
  for (const ComponentRef Which : Wanted) {
    Places[Which.Kind][Which.Index] = Columns.size();
    Columns.push_back({statementsOf(Run.Subject, Which),
                       InCases[Which.Kind].test(Which.Index)});
  }
}

void FlowEstimates::count(Column &Into, llvm::ArrayRef<Verdict> Row) const {
  if (Into.Tests++ == 0)
    for (const unsigned Statement : Into.Statements)
      Into.Mutants.resize(Into.Mutants.size() + Owned[Statement].size());
  Trials *Next = Into.Mutants.data();
  const Verdict *Cells = Row.data();
  uint32_t Killed = 0;
  uint32_t Infected = 0;
  for (const unsigned Statement : Into.Statements)
    for (const size_t Mutant : Owned[Statement]) {
      const Verdict Cell = Cells[Mutant];
      Killed += isKill(Cell) ? 1 : 0;
      Infected += isInfected(Cell) ? 1 : 0;
      Next++->add(Cell);
    }
  Into.ByTest.Kills.add(Killed);
  Into.ByTest.Infections.add(Infected);
}

void FlowEstimates::add(size_t Test, llvm::ArrayRef<Verdict> Row) {
  if (!Chosen[Test])
    return;
  for (const ComponentKind Kind : AllKinds)
    for (const unsigned Index : Run.Histories[Test].Covered[Kind].set_bits())
      if (const std::optional<unsigned> Place = Places[Kind][Index];
          Place && !(IsWhole[Test] && Columns[*Place].IsInCase))
        count(Columns[*Place], Row);
}

std::vector<Estimate> FlowEstimates::estimates(const Tally &Counts,
                                               const Estimator &With) const {
  std::vector<Estimate> All;
  for (const Column &Each : Columns) {
    std::vector<size_t> Mutants;
    for (const unsigned Statement : Each.Statements)
      llvm::append_range(Mutants, Owned[Statement]);
    std::vector<Trials> Found = Each.Mutants;
    Found.resize(Mutants.size());
    All.push_back(
        estimateAmong(Mutants, Found, Each.Tests, Counts, With, &Each.ByTest));
  }
  return All;
}

} // namespace fep
