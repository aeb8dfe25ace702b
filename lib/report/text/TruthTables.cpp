#include "report/text/TruthTables.h"

#include "results/DecisionTable.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

static std::vector<TruthTable> truthTablesFor(const Program &Subject,
                                              ComponentRef Which) {
  if (Which.Kind == ComponentKind::Statement)
    return truthTablesByStatement(Subject)[Which.Index];
  if (!isOfMcdc(Which.Kind))
    return {};
  return {truthTablesOf(Subject)[Subject[Which]
                                     .needed(ComponentKind::WholeDecision)
                                     .value_or(Which.Index)]};
}

static std::string metText(const Score &Met) {
  return fmt::format("{} of {}", Met.Covered, Met.Total - Met.Excluded);
}

static void printEvaluations(const ScoredRun &Data,
                             const DecisionTable &Table) {
  std::vector<std::vector<std::string>> Lines = {{""}};
  for (size_t Number = 1; Number <= Table.Conditions.size(); ++Number)
    Lines.back().push_back(fmt::format("C{}", Number));
  Lines.back().insert(Lines.back().end(), {"outcome", "decided by", "tests"});
  for (const auto &[Of, DecidedBy, Status, MissingFor] : Table.Rows) {
    std::vector<std::string> &Line = Lines.emplace_back(1);
    for (const char Each : Of.Values)
      Line.emplace_back(1, Each);
    Line.insert(Line.end(),
                {Of.Outcome ? "true" : "false", DecidedBy,
                 Status == "covered"
                     ? someOf(Data.testsCovering(Of.Evaluation), 3)
                 : !MissingFor.empty()
                     ? "missing for " + llvm::join(MissingFor, " and ")
                 : Status == "uncovered" ? "none"
                                         : Status.str()});
  }
  llvm::outs() << '\n';
  printAligned(llvm::outs(), Lines);
  if (Table.RowsLeftOut > 0)
    llvm::outs() << "  and " << counted(Table.RowsLeftOut, "evaluation")
                 << " that no test has, or needs to have\n";
}

void printTruthTables(const ScoredRun &Data, ComponentRef Which) {
  llvm::raw_ostream &OS = llvm::outs();
  for (const TruthTable &Each : truthTablesFor(Data.subject(), Which)) {
    const DecisionTable Table(Each, Data.subject(), Data.Counts, Data.Excluded);
    const Component &Whole = Data.subject()[Each.Whole];
    OS << '\n';
    printHeading(OS,
                 fmt::format("{}: mcdc {}, mcdc-unique {}", printable(Whole.Id),
                             Whole.Detail == LacksConditions
                                 ? "not measured"
                                 : metText(Table.Masking),
                             Whole.Detail.empty() ? metText(Table.UniqueCause)
                                                  : "not measured"));
    for (const auto &[Position, Code] : llvm::enumerate(Table.Conditions))
      OS << fmt::format("  C{}  {}\n", Position + 1, Code);
    if (!Table.Rows.empty())
      printEvaluations(Data, Table);
  }
}

Value::List truthTableRecords(const ScoredRun &Data, ComponentRef Which) {
  Value::List Records;
  for (const TruthTable &Each : truthTablesFor(Data.subject(), Which))
    Records.emplace_back(DecisionTable(Each, Data.subject(), Data.Counts,
                                       Data.Excluded, /*IsWhole=*/true)
                             .record(Data.subject()));
  return Records;
}

} // namespace fep
