#include "Commands.h"
#include "report/text/Exports.h"
#include "results/Prerequisites.h"
#include "support/Files.h"
#include <fmt/core.h>

namespace fep {

namespace {

class ExportCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string What;
  std::string CriterionName;
  std::string Output;
};

} // namespace

void ExportCommand::declare(Options &Line) {
  Line.choice({"WHAT", "",
               "kills, verdicts, outcomes, coverage, faults, mutants, "
               "statements, requirements, tests, or bundle for all"},
              What,
              {"kills", "verdicts", "outcomes", "coverage", "faults", "mutants",
               "statements", "requirements", "tests", "bundle"});
  Line.require("WHAT");
  Line.choice({"--criterion", "NAME",
               "For coverage (default: statement) and requirements (all): any "
               "that fep score lists, c-use or p-use"},
              CriterionName, criterionNames());
  Line.text({"-o,--output", "PATH", "The file to write, or a bundle's folder"},
            Output);
  Line.example("fep export kills > kills.csv");
  Line.example("fep export coverage --criterion block");
  Line.example("fep export bundle --output results");
}

llvm::Expected<ExitCode> ExportCommand::run(const CommonOptions &Common) {
  const bool Bundle = What == "bundle";
  if (Bundle && Output.empty())
    return badInput("a bundle needs a folder", {"name it with --output DIR"});
  if (What != "coverage" && What != "requirements" && !CriterionName.empty())
    return badInput(fmt::format("'{}' has no criterion", What),
                    {"--criterion goes with coverage and requirements"});
  llvm::Expected<ScoredRun> Data = ScoredRun::open(Common.Store);
  if (!Data)
    return Data.takeError();

  ExportPart Only = {What};
  if (Only.isOfMutants())
    if (llvm::Error E = requireMutants(Data->run()))
      return E;
  if (What == "faults" && Data->run().Faults.empty())
    return badInput(
        "these results have no faults",
        {"add them with 'fep faults DIR' or 'fep import --faults FILE'"});
  if (const Criterion *Wanted = criterionNamed(CriterionName)) {
    if (llvm::Error E = requireCoverage(Data->run(), *Wanted))
      return E;
    warnOfLimit(*Wanted, notMeasured(Data->subject(), *Wanted));
    Only.Items = Data->requirements(*Wanted);
  } else {
    Only.Items = What == "coverage"
                     ? Data->subject().components(ComponentKind::Statement)
                     : Data->subject().components(AllKinds);
  }
  const auto Write = [&](llvm::raw_ostream &OS) {
    return writeExport(OS, Common.Output, Only, *Data);
  };
  if (llvm::Error E = Bundle ? writeBundle(Output, Common.Output, *Data)
                      : Output.empty() ? Write(llvm::outs())
                                       : replaceFile(Output, Write))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeExportCommand() {
  return std::make_unique<ExportCommand>();
}

} // namespace fep
