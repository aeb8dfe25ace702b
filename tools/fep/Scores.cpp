#include "Scores.h"

#include "report/text/Requirements.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

static Score faultScore(const Measured &Data) {
  Score Met = {Data.run().Faults.size()};
  for (const Fault &F : Data.run().Faults) {
    Met.Covered += F.Tests.anyCommon(Data.Chosen) ? 1 : 0;
    Met.Excluded += F.Tests.none() ? 1 : 0;
  }
  return Met;
}

Scores::Scores(const Measured &Data, llvm::ArrayRef<ComponentRef> Within)
    : Data(Data) {
  for (const Criterion &C : allCriteria()) {
    if (llvm::errorToBool(requireCoverage(Data.run(), C)))
      continue;
    Rows.push_back(
        {C.Name, C.Alias,
         scoreOf(Data.requirements(C, Within), Data.Counts, Data.Excluded),
         notMeasured(Data.subject(), C, Within)});
  }
  if (!Within.empty())
    return;
  if (!Data.run().hasOnlyHistories()) {
    Rows.push_back({"mutation", "", Data.Counts.mutationScore()});
    if (Data.Counts.knowsInfections())
      Rows.push_back({"weak-mutation", "", Data.Counts.weakScore()});
  }
  if (!Data.run().Faults.empty())
    Rows.push_back({"faults", "", faultScore(Data)});
}

void Scores::printText() const {
  const bool Excludes =
      llvm::any_of(Rows, [](const Row &R) { return R.Met.Excluded > 0; });
  std::vector<std::vector<std::string>> Lines = {
      {"criterion", "covered", "total", "score", Excludes ? "excluded" : ""}};
  for (const Row &R : Rows) {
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
  for (const Row &R : Rows)
    if (!R.NotMeasured.empty() && !Said.equals(R.NotMeasured)) {
      Said = R.NotMeasured;
      llvm::outs() << "Note: " << limitText(*criterionNamed(R.Name), Said)
                   << '\n';
    }
}

void Scores::printCsv() const {
  Table Listing(
      {"criterion", "total", "covered", "excluded", "score", "not_measured"});
  for (const auto &[Name, Alias, S, NotMeasured] : Rows)
    Listing.add({Name, S.Total, S.Covered, S.Excluded, S.percent(),
                 NotMeasured.size()});
  Listing.printCsv(llvm::outs());
}

Record Scores::record() const {
  Record Criteria;
  for (const auto &[Name, Alias, S, NotMeasured] : Rows) {
    Record Fields = {{"total", S.Total},
                     {"covered", S.Covered},
                     {"excluded", S.Excluded},
                     {"score", S.percent()}};
    if (const Criterion *C = criterionNamed(Name);
        C && C->depth() >= Depth::Pairs)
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

} // namespace fep
