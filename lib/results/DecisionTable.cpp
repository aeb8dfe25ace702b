#include "results/DecisionTable.h"

#include "analysis/adequacy/Coverage.h"
#include "model/Criterion.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

static std::string decidersOf(const Program &Subject, ComponentRef Which) {
  std::vector<llvm::StringRef> Labels;
  for (const ComponentRef Needed : Subject[Which].Needs)
    if (Needed.Kind == ComponentKind::Condition)
      Labels.push_back(
          llvm::StringRef(Subject[Needed].Detail).split(' ').first);
  return llvm::join(Labels, " ");
}

DecisionTable::DecisionTable(const TruthTable &Table, const Program &Subject,
                             const Tally &Counts, const Infeasibles &Excluded,
                             bool IsWhole)
    : Whole(Table.Whole),
      UniqueCause(uniqueCauseScore(Table, Counts, Excluded)) {
  constexpr size_t ShortTable = 16;
  std::vector<ComponentRef> Requirements;
  for (const auto &Outcomes : Table.Conditions) {
    Conditions.push_back(Outcomes.empty()
                             ? "(never decides)"
                             : printable(Subject[Outcomes.front()].Text));
    llvm::append_range(Requirements, Outcomes);
  }
  Masking = scoreOf(Requirements, Counts, Excluded);
  const auto ForMasking = missingForMasking(Table, Subject, Counts, Excluded);
  const auto ForUniqueCause = missingForUniqueCause(Table, Counts, Excluded);
  for (const TruthTable::Row &Each : Table.Rows) {
    const ComponentRef Which = Each.Evaluation;
    Row Made = {Each,
                decidersOf(Subject, Which),
                requirementStatus(Which, Counts, Excluded),
                {}};
    if (llvm::is_contained(ForMasking, Which))
      Made.MissingFor.emplace_back("mcdc");
    if (llvm::is_contained(ForUniqueCause, Which))
      Made.MissingFor.push_back(uniqueCauseMcdc().Name.str());
    if (IsWhole || Table.Rows.size() <= ShortTable || Counts.covers(Which) ||
        !Made.MissingFor.empty())
      Rows.push_back(std::move(Made));
  }
  RowsLeftOut = Table.Rows.size() - Rows.size();
  std::ranges::sort(Rows, {}, [](const Row &Each) { return Each.Of.Values; });
}

Record DecisionTable::record(const Program &Subject) const {
  Value::List Evaluations;
  for (const auto &[Of, DecidedBy, Status, MissingFor] : Rows)
    Evaluations.emplace_back(Record{{"id", Subject[Of.Evaluation].Id},
                                    {"values", Of.Values},
                                    {"outcome", Of.Outcome},
                                    {"decided_by", DecidedBy},
                                    {"status", Status},
                                    {"missing_for", MissingFor}});
  return {
      {"id", Subject[Whole].Id},    {"text", printable(Subject[Whole].Text)},
      {"conditions", Conditions},   {"unique_cause", UniqueCause.Covered},
      {"evaluations", Evaluations}, {"left_out", RowsLeftOut}};
}

TablesByStatement truthTablesByStatement(const Program &Subject) {
  TablesByStatement Found;
  for (TruthTable &Each : truthTablesOf(Subject))
    if (const auto Statement =
            Subject[Each.Whole].needed(ComponentKind::Statement);
        Statement && Each.Conditions.size() > 1)
      Found[*Statement].push_back(std::move(Each));
  return Found;
}

} // namespace fep
