#include "report/text/Previews.h"

#include "results/Wording.h"
#include "support/Table.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

void printTried(const TriedMutant &Tried, Format As) {
  llvm::raw_ostream &OS = llvm::outs();
  const Mutant &M = Tried.Change;
  Verdict Furthest = Verdict::NotExecuted;
  std::vector<std::string> Killers;
  Table Verdicts({"test", "verdict"});
  for (const auto &[Name, Cell] : Tried.Verdicts) {
    Furthest = std::max(Furthest, Cell);
    if (isKill(Cell))
      Killers.push_back(Name);
    if (isExecuted(Cell))
      Verdicts.add({Name, verdictName(Cell)});
  }
  const llvm::StringRef Status = name(isKill(Furthest)       ? Fate::Killed
                                      : isExecuted(Furthest) ? Fate::Survived
                                                             : Fate::Uncovered);
  if (As == Format::Csv)
    return Verdicts.printCsv(OS);
  if (As == Format::Json)
    return printJson(OS, {{"id", M.Id},
                          {"status", Status},
                          {"killed_by", Killers},
                          {"verdicts", Verdicts.records()}});
  printHeading(OS, fmt::format("Mutant {}: {}", M.Id, Status.str()));
  OS << fmt::format("  {}: {}\n  {}\n", placeText(M.Where), changeText(M, 60),
                    Killers.empty() ? survivalReason(Furthest).str()
                                    : "Killed by " + someOf(Killers, 5) + ".");
}

static std::string roughTime(double Seconds) {
  if (Seconds < 100)
    return fmt::format("{:.0f} s", std::max(Seconds, 1.0));
  return Seconds < 6000 ? fmt::format("{:.0f} min", Seconds / 60)
                        : fmt::format("{:.1f} h", Seconds / 3600);
}

void printForecast(const Forecast &Cost, Format As) {
  llvm::raw_ostream &OS = llvm::outs();
  if (As != Format::Text)
    return printRecord(OS, As,
                       {{"mutants", Cost.Mutants},
                        {"statements", Cost.Statements},
                        {"tests", Cost.Tests},
                        {"cells", Cost.Mutants * Cost.Tests},
                        {"cells_reached", Cost.CellsReached},
                        {"preparation_seconds", Cost.PreparationSeconds},
                        {"mutants_timed", Cost.Timed},
                        {"estimated_seconds", Cost.MutantSeconds}});
  printHeading(OS,
               fmt::format("{} of {}, and {}", counted(Cost.Mutants, "mutant"),
                           counted(Cost.Statements, "statement"),
                           counted(Cost.Tests, "test")));
  OS << fmt::format("  {}, of which the tests reach {}\n"
                    "  The build and the histories took {}.\n",
                    counted(Cost.Mutants * Cost.Tests, "cell"),
                    grouped(Cost.CellsReached),
                    roughTime(Cost.PreparationSeconds));
  if (Cost.MutantSeconds)
    OS << fmt::format("  The mutants would take about {}, judging by {}.\n",
                      roughTime(*Cost.MutantSeconds), grouped(Cost.Timed));
  else
    OS << "  No mutant ended in time for an estimate.\n";
  OS << "  --first-kill, --budget and --sample shorten that.\n";
}

} // namespace fep
