#include "Commands.h"
#include "Measured.h"
#include "report/Table.h"
#include "report/Text.h"

namespace fep {

namespace {

class ScoreCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"--suite", "FILE", "Score only the tests that FILE names"},
              Suite);
    Line.example("fep score");
    Line.example("fep minimize > small.txt && fep score --suite small.txt");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string Suite;
};

using Scores = std::vector<std::pair<std::string, Score>>;

} // namespace

static void printText(const Scores &All, const Measured &Data) {
  std::vector<std::vector<std::string>> Lines = {
      {"criterion", "covered", "total", "score"}};
  for (const auto &[Name, S] : All) {
    const std::optional<double> Percent = S.percent();
    Lines.push_back({Name, grouped(S.Covered), grouped(S.Total - S.Excluded),
                     Percent ? percentText(*Percent) : "-"});
  }
  printAligned(llvm::outs(), Lines, {false, true, true, true});
  llvm::outs() << "\nWith " << grouped(Data.Counts.tests()) << " of "
               << counted(Data.run().Tests.size(), "test") << ".\n";
  if (const size_t Excluded = Data.Counts.mutationScore().Excluded)
    llvm::outs() << "The total leaves out "
                 << counted(Excluded, "equivalent mutant") << ".\n";
}

static void printCsv(const Scores &All) {
  Table Listing({"criterion", "total", "covered", "excluded", "score"});
  for (const auto &[Name, S] : All)
    Listing.add({Name, S.Total, S.Covered, S.Excluded, S.percent()});
  Listing.printCsv(llvm::outs());
}

static Record asRecord(const Scores &All, const Measured &Data) {
  Record Criteria;
  for (const auto &[Name, S] : All)
    Criteria.push_back({Name, Record{{"total", S.Total},
                                     {"covered", S.Covered},
                                     {"excluded", S.Excluded},
                                     {"score", S.percent()}}});
  return {{"tests", Data.Counts.tests()},
          {"complete", Data.run().Complete},
          {"criteria", Criteria}};
}

llvm::Expected<ExitCode> ScoreCommand::run(const CommonOptions &Common) {
  llvm::Expected<Measured> Data = Measured::open(Common, Suite);
  if (!Data)
    return Data.takeError();
  Scores All;
  for (const Criterion C : AllCriteria)
    All.emplace_back(name(C), Data->Counts.coverage(C));
  All.emplace_back("mutation", Data->Counts.mutationScore());

  if (Common.Output == Format::Text)
    printText(All, *Data);
  else if (Common.Output == Format::Csv)
    printCsv(All);
  else
    printJson(llvm::outs(), asRecord(All, *Data));
  return ExitCode::Done;
}

std::unique_ptr<Command> makeScoreCommand() {
  return std::make_unique<ScoreCommand>();
}

} // namespace fep
