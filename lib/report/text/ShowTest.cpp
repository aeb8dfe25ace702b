#include "report/text/Show.h"

#include "report/text/Listings.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

static std::string endingText(const History &Past) {
  // `fep record` counts no steps.
  return fmt::format(
      "{} after {}{:.3g} ms, with {} of output",
      Past.Status.Signal != 0 ? fmt::format("signal {}", Past.Status.Signal)
                              : fmt::format("exit status {}", Past.Status.Code),
      Past.Steps > 0 ? counted(Past.Steps, "step") + " and " : "",
      Past.Seconds * 1000, counted(Past.OutputSize, "byte"));
}

static std::string shareOf(const History &Past,
                           llvm::ArrayRef<ComponentKind> Kinds) {
  size_t Covered = 0, Total = 0;
  for (const ComponentKind Kind : Kinds) {
    Covered += Past.Covered[Kind].count();
    Total += Past.Covered[Kind].size();
  }
  return grouped(Covered) + " of " + grouped(Total);
}

static std::vector<std::string> faultsRevealed(const Results &Run,
                                               size_t Index) {
  std::vector<std::string> Names;
  for (const Fault &F : Run.Faults)
    if (F.Tests[Index])
      Names.push_back(F.Name);
  return Names;
}

static void printTestText(const ScoredRun &Data, size_t Index,
                          llvm::ArrayRef<Verdict> Row,
                          llvm::ArrayRef<size_t> SoleKills) {
  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run = Data.run();
  const Test &T = Run.Tests[Index];
  const History &Past = Run.Histories[Index];
  printHeading(OS, "Test " + printable(T.Name));
  OS << '\n';
  if (!T.Line.empty())
    OS << fmt::format("    {}{}\n\n",
                      T.isFromPool() ? printable(Run.From.ProgramName) + " "
                                     : "",
                      printable(T.Line));
  if (!Run.takesPart(Index)) {
    OS << "It is set aside: " << printable(Past.SetAside) << '\n';
    return;
  }
  const llvm::BitVector &Executed = Past.Covered[ComponentKind::Statement];
  std::vector<std::vector<std::string>> Facts;
  if (Past.OutputDigest != 0)
    Facts.push_back({"Ends", endingText(Past)});
  if (!Executed.empty())
    Facts.push_back(
        {"Executes", fmt::format("{} of {}", grouped(Executed.count()),
                                 counted(Executed.size(), "statement"))});
  if (Run.Subject.Recorded >= Depth::Branches)
    Facts.push_back({"Branches", shareOf(Past, ComponentKind::Branch)});
  if (Run.Subject.Recorded >= Depth::Pairs)
    Facts.push_back({"Pairs", shareOf(Past, PairKinds)});
  if (!Run.hasOnlyHistories())
    Facts.insert(
        Facts.end(),
        {{"Reaches",
          fmt::format("{} of {}", grouped(llvm::count_if(Row, isReached)),
                      counted(Row.size(), "mutant"))},
         {"Kills", fmt::format("{}, of which {} by no other test",
                               grouped(llvm::count_if(Row, isKill)),
                               grouped(SoleKills.size()))}});
  if (const auto Names = faultsRevealed(Run, Index); !Run.Faults.empty())
    Facts.push_back(
        {"Reveals", fmt::format("{} of {}{}{}", grouped(Names.size()),
                                counted(Run.Faults.size(), "fault"),
                                Names.empty() ? "" : ": ", someOf(Names, 8))});
  printAligned(OS, Facts);
  if (SoleKills.empty())
    return;
  OS << '\n';
  printHeading(OS, "Changes that only this test notices");
  listMutants(Data, SoleKills);
}

llvm::Error showTest(const ScoredRun &Data, size_t Index, Format As) {
  const Results &Run = Data.run();
  std::vector<Verdict> Row;
  if (llvm::Error E = Data.Store->row(Index).moveInto(Row))
    return E;
  std::vector<size_t> SoleKills = allOf(Row.size());
  llvm::erase_if(SoleKills, [&](size_t M) { return !isKill(Row[M]); });
  if (llvm::Error E = Data.Store->forEachRow(
          [&](size_t Test, llvm::ArrayRef<Verdict> Other) {
            if (Test != Index && Data.Chosen[Test])
              llvm::erase_if(SoleKills,
                             [&](size_t M) { return isKill(Other[M]); });
          }))
    return E;
  if (As == Format::Text) {
    printTestText(Data, Index, Row, SoleKills);
    return llvm::Error::success();
  }

  Table Verdicts({"mutant", "verdict", "sole_killer"});
  for (const auto &[M, Cell] : llvm::enumerate(Row))
    if (isExecuted(Cell))
      Verdicts.add({Run.Subject.Mutants[M].Id, verdictName(Cell),
                    llvm::binary_search(SoleKills, M)});
  if (As == Format::Csv) {
    Verdicts.printCsv(llvm::outs());
    return llvm::Error::success();
  }
  Record Fields = testTable(Run, Index).record(0);
  Fields.insert(Fields.end(), {{"kind", "test"},
                               {"complete", Run.Complete},
                               {"reached", llvm::count_if(Row, isReached)},
                               {"killed", llvm::count_if(Row, isKill)},
                               {"faults", faultsRevealed(Run, Index)},
                               {"verdicts", Verdicts.records()}});
  printJson(llvm::outs(), Fields);
  return llvm::Error::success();
}

} // namespace fep
