#include "report/text/ScoreReport.h"

#include "model/ExclusionText.h"
#include "report/text/NextSteps.h"
#include "report/text/Requirements.h"
#include "results/Prerequisites.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

void ScoreReport::printText() const {
  const bool Excludes = llvm::any_of(
      Rows, [](const CriterionScore &R) { return R.Met.Excluded > 0; });
  std::vector<std::vector<std::string>> Lines = {
      {"criterion", "covered", "total", "score", Excludes ? "excluded" : ""}};
  for (const CriterionScore &R : Rows) {
    const std::optional<double> Percent = R.Met.percent();
    Lines.push_back({R.Name.str(), grouped(R.Met.Covered),
                     grouped(R.Met.Total - R.Met.Excluded),
                     Percent ? percentText(*Percent) : "-",
                     grouped(R.Met.Excluded)});
  }
  for (std::vector<std::string> &Line : Lines)
    Line.resize(Line.size() - (Excludes ? 0 : 1));
  printAligned(llvm::outs(), Lines, {false, true, true, true, true});
  llvm::outs() << "\nWith " << grouped(Data.Counts.tests()) << " of "
               << counted(Data.run().Tests.size(), "test") << ".\n";
  if (Excludes)
    llvm::outs() << "The totals leave out what is excluded: the unreachable, "
                    "infeasible or equivalent.\n";
  if (Excludes && Rows.back().Name == "faults" && Rows.back().Met.Excluded > 0)
    llvm::outs() << "A fault is excluded if no test of the store reveals it.\n";
  llvm::ArrayRef<std::string> Said;
  for (const CriterionScore &R : Rows)
    if (!R.NotMeasured.empty() && !Said.equals(R.NotMeasured)) {
      Said = R.NotMeasured;
      llvm::outs() << "Note: " << limitText(*criterionNamed(R.Name), Said)
                   << '\n';
    }
}

void ScoreReport::printCsv() const {
  Table Listing(
      {"criterion", "total", "covered", "excluded", "score", "not_measured"});
  for (const auto &[Name, Alias, S, NotMeasured] : Rows)
    Listing.add({Name, S.Total, S.Covered, S.Excluded, S.percent(),
                 NotMeasured.size()});
  Listing.printCsv(llvm::outs());
}

Record ScoreReport::record() const {
  Record Criteria;
  for (const auto &[Name, Alias, S, NotMeasured] : Rows) {
    Record Fields = {{"total", S.Total},
                     {"covered", S.Covered},
                     {"excluded", S.Excluded},
                     {"score", S.percent()}};
    if (const Criterion *C = criterionNamed(Name);
        C && (C->depth() >= Depth::Pairs || isOfMcdc(C->Kinds.front())))
      Fields.push_back({"not_measured", NotMeasured});
    Criteria.push_back({Name.str(), Fields});
    // The other aliases name a column of an export.
    if (Alias.starts_with("all-"))
      Criteria.push_back({Alias.str(), Fields});
  }
  std::vector<std::string> Refuted;
  for (const ComponentRef Which : Data.Excluded.refuted())
    Refuted.push_back(Data.subject()[Which].Id);
  return {{"tests", Data.Counts.tests()},
          {"complete", Data.run().Complete},
          {"criteria", Criteria},
          {"marks_covered", Refuted}};
}

static void printRecordText(const ScoredRun &Data) {
  constexpr size_t Room = 3;
  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run = Data.run();
  ScoreReport(Data).printText();
  if (const std::vector<std::string> Names = Run.setAside(); !Names.empty())
    OS << fmt::format("{} set aside: {}\n", counted(Names.size(), "test"),
                      someOf(Names, 6));
  for (const std::string &Line : leftOutLines(Run.From))
    OS << Line << '\n';

  NextSteps Next(Data.Folder);
  // The weakest criterion that is not met is the one to meet next.
  for (const std::string Name : {"branch", "all-uses"}) {
    const std::vector<Gap> Gaps = Data.gaps(*criterionNamed(Name));
    if (Gaps.empty())
      continue;
    OS << '\n';
    printHeading(OS, fmt::format("Missing for {} ({} of {})", Name,
                                 std::min(Room, Gaps.size()),
                                 grouped(Gaps.size())));
    printGaps(OS, Run.Subject, llvm::ArrayRef(Gaps).take_front(Room));
    Next.suggest("show --criterion " + Name, "all that is missing");
    Next.suggest("show --dot " +
                     shellWord(Run.Subject[Gaps.front().What].Function),
                 "that function's graph");
    break;
  }
  Next.suggest("minimize", "the fewest tests that cover as much");
  Next.print(OS);
}

void printRecordSummary(const ScoredRun &Data, Format As) {
  if (As == Format::Text)
    return printRecordText(Data);
  if (As == Format::Csv)
    return ScoreReport(Data).printCsv();
  const Results &Run = Data.run();
  Record Fields = ScoreReport(Data).record();
  Fields.insert(Fields.end(), {{"set_aside", Run.setAside()},
                               {"exclusions", Run.From.Exclusions},
                               {"unloaded", Run.From.Unloaded},
                               {"not_measured", unmeasuredRecords(Run.From)}});
  printJson(llvm::outs(), Fields);
}

} // namespace fep
