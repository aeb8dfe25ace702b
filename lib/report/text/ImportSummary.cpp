#include "report/text/ImportSummary.h"

#include "report/text/NextSteps.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

void printImportSummary(const Results &Run, const ImportFiles &Files,
                        const std::string &Store, Format As) {
  const Program &Subject = Run.Subject;
  const std::vector<std::pair<const char *, size_t>> Counts = {
      {"tests", Run.Tests.size()},
      {"mutants", Subject.Mutants.size()},
      {"faults", Run.Faults.size()},
      {"statements", Subject.statements().size()},
      {"functions", Subject.Components[ComponentKind::Function].size()},
      {"blocks", Subject.Components[ComponentKind::Block].size()},
      {"branches", Subject.Components[ComponentKind::Branch].size()},
      {"pairs", Subject.components(PairKinds).size()}};
  Record Fields;
  std::vector<std::vector<std::string>> Lines;
  for (const auto &[Name, Count] : Counts) {
    Fields.push_back({Name, Count});
    if (Count > 0)
      Lines.push_back({"  " + grouped(Count), Name});
  }
  Fields.push_back({"files", Files.all()});
  llvm::raw_ostream &OS = llvm::outs();
  if (As != Format::Text)
    return printRecord(OS, As, Fields);

  OS << fmt::format("Read {}. The store {} has:\n", someOf(Files.all(), 4),
                    printable(Store));
  printAligned(OS, Lines, {true, false});
  const bool HasOwners = llvm::any_of(
      Subject.Mutants, [](const Mutant &M) { return M.Owner.has_value(); });
  if (!HasOwners && !Subject.Mutants.empty())
    OS << "No mutant is in a statement, so there is no FEP: see --mutants.\n";
  NextSteps Next(Store);
  Next.suggest("score", "what the tests cover, kill and reveal");
  if (HasOwners)
    Next.suggest("estimate", "each statement's FEP");
  if (!Subject.Mutants.empty() || !Subject.components(AllKinds).empty())
    Next.suggest("minimize", "the fewest tests that do as much");
  Next.print(OS);
}

} // namespace fep
