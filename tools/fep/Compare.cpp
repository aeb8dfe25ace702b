#include "Commands.h"
#include "report/text/CompareReport.h"
#include "results/Prerequisites.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

namespace {

class CompareCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"earlier", "STORE",
               "The store to compare with; by default the run before the last"},
              Other);
    Line.integer({"--limit", "N", "Print this many mutants of each kind"},
                 Limit, 1);
    Line.example("fep compare");
    Line.example("fep compare ../main/.fep --format json");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string Other;
  uint64_t Limit = 10;
};

} // namespace

llvm::Expected<ExitCode> CompareCommand::run(const CommonOptions &Common) {
  if (Other.empty() &&
      !llvm::sys::fs::exists(Other = previousFile(Common.Store)))
    return badInput("'" + printable(Common.Store) +
                        "' has no run before its last",
                    {"name another store to compare with"});
  llvm::Expected<ScoredRun> Now = ScoredRun::open(Common.Store);
  if (!Now)
    return Now.takeError();
  llvm::Expected<ScoredRun> Then =
      ScoredRun::of(StoreReader::open(Other), Common.Store);
  if (!Then)
    return Then.takeError();
  for (const ScoredRun *Run : {&*Then, &*Now})
    if (llvm::Error Problem = requireMutants(Run->run()))
      return Problem;
  printComparison(*Then, *Now, Limit, Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeCompareCommand() {
  return std::make_unique<CompareCommand>();
}

} // namespace fep
