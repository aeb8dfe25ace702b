#include "analysis/adequacy/TruthTable.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

namespace fep {

std::vector<TruthTable> truthTablesOf(const Program &Subject) {
  std::vector<TruthTable> Tables;
  for (const ComponentRef Whole :
       Subject.components(ComponentKind::WholeDecision))
    Tables.push_back({Whole});
  for (const ComponentRef Which : Subject.components(
           {ComponentKind::Condition, ComponentKind::Evaluation})) {
    const auto Whole = Subject[Which].needed(ComponentKind::WholeDecision);
    if (!Whole)
      continue;
    TruthTable &Own = Tables[*Whole];
    const auto [First, Second] =
        llvm::StringRef(Subject[Which].Detail).split(' ');
    size_t Width = First.size();
    if (Which.Kind == ComponentKind::Condition &&
        (First.substr(1).getAsInteger(10, Width) || Width - 1 >= MaxConditions))
      continue;
    Own.Conditions.resize(std::max(Own.Conditions.size(), Width));
    if (Which.Kind == ComponentKind::Condition)
      Own.Conditions[Width - 1].push_back(Which);
    else
      Own.Rows.push_back({Which, First, Second == "true"});
  }
  return Tables;
}

using EvaluationPair = std::array<ComponentRef, 2>;

/// The only position at which both rows have a value and differ, if there is
/// one.
static std::optional<size_t> soleDifference(llvm::StringRef One,
                                            llvm::StringRef Other) {
  std::optional<size_t> Found;
  for (const auto [Position, Values] : llvm::enumerate(llvm::zip(One, Other)))
    if (const auto [A, B] = Values;
        A != B && A != '-' && B != '-' && std::exchange(Found, Position))
      return std::nullopt;
  return Found;
}

/// For each condition, the pairs that show it.
static std::vector<std::vector<EvaluationPair>>
pairsOf(const TruthTable &Table) {
  std::vector<std::vector<EvaluationPair>> Pairs(Table.Conditions.size());
  for (const TruthTable::Row &True : Table.Rows)
    for (const TruthTable::Row &False : Table.Rows)
      if (True.Outcome && !False.Outcome)
        if (const auto Position = soleDifference(True.Values, False.Values))
          Pairs[*Position].push_back({True.Evaluation, False.Evaluation});
  return Pairs;
}

static bool isFeasible(const EvaluationPair &Pair,
                       const Infeasibles &Excluded) {
  return !Excluded.contains(Pair[0]) && !Excluded.contains(Pair[1]);
}

Score uniqueCauseScore(llvm::ArrayRef<TruthTable> Tables, const Tally &Counts,
                       const Infeasibles &Excluded) {
  Score Met;
  for (const TruthTable &Table : Tables)
    for (const std::vector<EvaluationPair> &Pairs : pairsOf(Table)) {
      if (Pairs.empty())
        continue;
      ++Met.Total;
      Met.Covered += llvm::any_of(Pairs, [&](const EvaluationPair &Each) {
        return Counts.covers(Each[0]) && Counts.covers(Each[1]);
      });
      Met.Excluded += llvm::none_of(Pairs, [&](const EvaluationPair &Each) {
        return isFeasible(Each, Excluded);
      });
    }
  return Met;
}

std::vector<ComponentRef> missingForMasking(const TruthTable &Table,
                                            const Program &Subject,
                                            const Tally &Counts,
                                            const Infeasibles &Excluded) {
  std::set<ComponentRef> Open;
  for (const auto &Outcomes : Table.Conditions)
    for (const ComponentRef Each : Outcomes)
      if (!Counts.covers(Each))
        Open.insert(Each);
  const auto GainOf = [&](const TruthTable::Row &Each) {
    return Excluded.contains(Each.Evaluation)
               ? 0
               : llvm::count_if(Subject[Each.Evaluation].Needs,
                                [&](ComponentRef Needed) {
                                  return Open.contains(Needed);
                                });
  };
  std::vector<ComponentRef> Missing;
  for (;;) {
    const auto Best = std::ranges::max_element(Table.Rows, {}, GainOf);
    if (Best == Table.Rows.end() || GainOf(*Best) == 0)
      return Missing;
    Missing.push_back(Best->Evaluation);
    for (const ComponentRef Needed : Subject[Best->Evaluation].Needs)
      Open.erase(Needed);
  }
}

std::vector<ComponentRef> missingForUniqueCause(const TruthTable &Table,
                                                const Tally &Counts,
                                                const Infeasibles &Excluded) {
  std::vector<ComponentRef> Missing;
  const auto Lacks = [&](ComponentRef Each) {
    return !Counts.covers(Each) && !llvm::is_contained(Missing, Each);
  };
  for (std::vector<EvaluationPair> &Pairs : pairsOf(Table)) {
    llvm::erase_if(Pairs, [&](const EvaluationPair &Each) {
      return !isFeasible(Each, Excluded);
    });
    if (Pairs.empty())
      continue;
    for (const ComponentRef Each :
         std::ranges::min(Pairs, {}, [&](const EvaluationPair &Both) {
           return llvm::count_if(Both, Lacks);
         }))
      if (Lacks(Each))
        Missing.push_back(Each);
  }
  return Missing;
}

} // namespace fep
