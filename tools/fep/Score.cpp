#include "Commands.h"
#include "report/text/Connections.h"
#include "report/text/ScoreReport.h"

namespace fep {

namespace {

class ScoreCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"--suite", "FILE", "Score only the tests that FILE names"},
              Suite);
    Line.flag("--connections",
              "Score each call by the mutants of the interface operators",
              ByConnection);
    Line.example("fep score");
    Line.example("fep minimize > small.txt && fep score --suite small.txt");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string Suite;
  bool ByConnection = false;
};

} // namespace

llvm::Expected<ExitCode> ScoreCommand::run(const CommonOptions &Common) {
  llvm::Expected<ScoredRun> Data = ScoredRun::open(Common.Store, Suite);
  if (!Data)
    return Data.takeError();
  if (ByConnection) {
    if (llvm::Error E = printConnections(*Data, Common.Output))
      return E;
    return ExitCode::Done;
  }
  const ScoreReport All(*Data);
  if (Common.Output == Format::Text)
    All.printText();
  else if (Common.Output == Format::Csv)
    All.printCsv();
  else
    printJson(llvm::outs(), All.record());
  return ExitCode::Done;
}

std::unique_ptr<Command> makeScoreCommand() {
  return std::make_unique<ScoreCommand>();
}

} // namespace fep
