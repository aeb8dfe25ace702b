#include "report/text/Show.h"

#include "model/Imports.h"
#include "report/text/Dot.h"
#include "report/text/Requirements.h"
#include "report/text/ScoreReport.h"
#include "report/text/TruthTables.h"
#include "results/Lookup.h"
#include "results/Prerequisites.h"
#include "results/Wording.h"
#include "support/Error.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

void showRequirement(const ScoredRun &Data, ComponentRef Which, Format As) {
  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run = Data.run();
  const std::vector<std::string> Tests = Data.testsCovering(Which);
  const Table Listing =
      requirementTable(Run.Subject, Data.Counts, Data.Excluded, Which);
  if (As != Format::Text) {
    Record Fields = Listing.record(0);
    Fields.push_back({"covered_by", Tests});
    if (As == Format::Json && isOfMcdc(Which.Kind))
      Fields.push_back({"decisions", truthTableRecords(Data, Which)});
    return printRecord(OS, As, Fields);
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
  printTruthTables(Data, Which);
  if (Status == "uncovered" && !Data.Excluded.isEverCovered(Which))
    OS << "\nIf no test could cover it: "
       << printable(
              Data.followUp("mark " + shellWord(Own.Id) + " --reason 'why'"))
       << '\n';
}

static void printMissing(const ScoredRun &Data, const Criterion &Wanted,
                         llvm::ArrayRef<ComponentRef> Within) {
  const std::vector<Gap> Gaps = Data.gaps(Wanted, Within);
  printHeading(llvm::outs(),
               Gaps.empty() ? "Nothing is missing for " + Wanted.Name.str()
                            : fmt::format("{} missing for {}",
                                          counted(Gaps.size(), "requirement"),
                                          Wanted.Name.str()));
  printGaps(llvm::outs(), Data.subject(), Gaps);
}

static void showGaps(const ScoredRun &Data, const Criterion &Wanted,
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

void showFunctions(const ScoredRun &Data,
                   llvm::ArrayRef<ComponentRef> Functions,
                   const std::string &Name, Format As) {
  const ScoreReport All(Data, Functions);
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

/// The functions that \p Id names. There are none if \p Id is "".
static llvm::Expected<std::vector<ComponentRef>>
requireFunctions(const Program &Subject, const std::string &Id) {
  std::vector<ComponentRef> Within = functionsNamed(Subject, Id);
  if (!Within.empty() || Id.empty())
    return Within;
  return badInput(
      fmt::format("there is no function or file '{}'", printable(Id)),
      {fmt::format("the nearest is '{}'",
                   printable(nearestName(Id, functionNames(Subject))))});
}

llvm::Error showMissing(const ScoredRun &Data, const Criterion &Wanted,
                        const std::string &Id, Format As) {
  if (llvm::Error E = requireCoverage(Data.run(), Wanted))
    return E;
  auto Within = requireFunctions(Data.subject(), Id);
  if (!Within)
    return Within.takeError();
  showGaps(Data, Wanted, *Within, As);
  return llvm::Error::success();
}

llvm::Error showGraphs(const ScoredRun &Data, const std::string &Id) {
  if (llvm::Error E = requireCoverage(Data.run(), *criterionNamed("branch")))
    return E;
  if (hasOnlyMatrices(Data.run()))
    return badInput("imported matrices have no graph to draw",
                    {"measure the program with 'fep record'"});
  auto Functions = requireFunctions(Data.subject(), Id);
  if (!Functions)
    return Functions.takeError();
  for (const FlowGraph &G : Data.subject().Graphs)
    if (llvm::is_contained(*Functions,
                           ComponentRef{ComponentKind::Function, G.Function}))
      printDot(llvm::outs(), G, Data.subject(), Data.Counts, Data.Excluded);
  return llvm::Error::success();
}

} // namespace fep
