#include "Scores.h"
#include "Show.h"
#include "report/text/Dot.h"
#include "report/text/Requirements.h"
#include "results/Wording.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

void showRequirement(const Measured &Data, ComponentRef Which,
                     const CommonOptions &Common) {
  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run = Data.run();
  const std::vector<std::string> Tests = Data.testsCovering(Which);
  const Table Listing =
      requirementTable(Run.Subject, Data.Counts, Data.Excluded, Which);
  if (Common.Output != Format::Text) {
    Record Fields = Listing.record(0);
    Fields.push_back({"covered_by", Tests});
    return printRecord(OS, Common.Output, Fields);
  }

  const Component &Own = Run.Subject[Which];
  const llvm::StringRef Status =
      requirementStatus(Which, Data.Counts, Data.Excluded);
  printHeading(OS, fmt::format("The {} {} in {}: {}", name(Which.Kind).str(),
                               printable(Own.Id), printable(Own.Function),
                               Status.str()));
  OS << "\n    " << requirementText(Run.Subject, Which, !Tests.empty()) << '\n';
  printSource(OS, Run.Subject, Which);
  if (!Tests.empty())
    OS << fmt::format("\nBy {}: {}\n", counted(Tests.size(), "test"),
                      someOf(Tests, 8));
  if (const Mark *Marked = Data.Excluded.markOn(Which))
    OS << fmt::format("\n{} marked: {}\n",
                      Marked->Id == Own.Key ? "It is" : "It needs what is",
                      printable(Marked->Reason));
  if (Status == "uncovered" && !Data.Excluded.isEverCovered(Which))
    OS << "\nIf no test could cover it: "
       << printable(Common.commandLine("mark " + shellWord(Own.Id) +
                                       " --reason 'why'"))
       << '\n';
}

static void printMissing(const Measured &Data, const Criterion &Wanted,
                         llvm::ArrayRef<ComponentRef> Within) {
  const std::vector<Gap> Gaps = Data.gaps(Wanted, Within);
  printHeading(llvm::outs(),
               Gaps.empty() ? "Nothing is missing for " + Wanted.Name.str()
                            : fmt::format("{} missing for {}",
                                          counted(Gaps.size(), "requirement"),
                                          Wanted.Name.str()));
  printGaps(llvm::outs(), Data.subject(), Gaps);
}

void showGaps(const Measured &Data, const Criterion &Wanted,
              llvm::ArrayRef<ComponentRef> Within, Format As) {
  const std::vector<std::string> NotMeasured =
      notMeasured(Data.subject(), Wanted, Within);
  warnOfLimit(Wanted, NotMeasured);
  if (As == Format::Text)
    return printMissing(Data, Wanted, Within);
  const Table Listing = gapTable(Data.subject(), Data.gaps(Wanted, Within));
  if (As == Format::Csv)
    Listing.printCsv(llvm::outs());
  else
    printJson(llvm::outs(), {{"kind", "missing"},
                             {"criterion", Wanted.Name},
                             {"not_measured", NotMeasured},
                             {"missing", Listing.records()}});
}

void showFunctions(const Measured &Data, llvm::ArrayRef<ComponentRef> Functions,
                   const std::string &Name, Format As) {
  const Scores All(Data, Functions);
  if (As == Format::Csv)
    return All.printCsv();
  if (As == Format::Json) {
    Record Fields = All.record();
    Fields.push_back({"kind", "function"});
    return printJson(llvm::outs(), Fields);
  }
  printHeading(llvm::outs(), "Coverage of " + printable(Name));
  llvm::outs() << '\n';
  All.printText();
  for (const char *Each : {"branch", "all-uses"})
    if (const Criterion &Wanted = *criterionNamed(Each);
        Wanted.depth() <= Data.subject().Recorded) {
      llvm::outs() << '\n';
      printMissing(Data, Wanted, Functions);
    }
}

void drawFunctions(const Measured &Data,
                   llvm::ArrayRef<ComponentRef> Functions) {
  for (const FlowGraph &G : Data.subject().Graphs)
    if (llvm::is_contained(Functions,
                           ComponentRef{ComponentKind::Function, G.Function}))
      printDot(llvm::outs(), G, Data.subject(), Data.Counts, Data.Excluded);
}

} // namespace fep
