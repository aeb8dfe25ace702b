#include "Commands.h"
#include "GateOptions.h"
#include "model/ExclusionText.h"
#include "report/text/GateReport.h"
#include "results/Prerequisites.h"
#include "results/ScoredRun.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace fep {

namespace {

class CheckCommand final : public Command {
public:
  void declare(Options &Line) override {
    Gating.declare(Line);
    Line.paragraph(
        "A baseline lists the living mutants that you accept, so that "
        "only new ones fail. Commit it. It survives moved lines and "
        "edits of other statements.");
    Line.example("fep check --baseline fep.baseline --update-baseline");
    Line.example("fep check --baseline fep.baseline --fail-under 80");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  GateOptions Gating;
};

} // namespace

llvm::Expected<ExitCode> CheckCommand::run(const CommonOptions &Common) {
  GateSettings Asked = Gating.settings();
  Asked.NeedsBaselineScope = true;
  llvm::Expected<Gates> Wanted = Gates::read(Asked);
  if (!Wanted)
    return Wanted.takeError();
  if (!Asked.isAnySet())
    return badInput("nothing to check",
                    {"give --fail-under, --baseline or both"});
  if (llvm::sys::fs::exists(outOfTimeFile(Common.Store)))
    return sayNoResults(*Wanted);
  std::unique_ptr<StoreReader> Whole = standingWholeRun(Common.Store);
  if (Whole)
    llvm::WithColor::note()
        << "the last run was narrowed, so this is of the whole run before it\n";
  llvm::Expected<ScoredRun> Data =
      Whole ? ScoredRun::of(std::move(Whole), Common.Store)
            : ScoredRun::openForFates(Common.Store);
  if (!Data)
    return Data.takeError();
  if (llvm::Error Problem = requireMutants(Data->run()))
    return Problem;
  if (Data->run().From.Share.Of > 0 || !Data->run().IsFinished)
    return badInput("these are the results of some tests only",
                    {"let the run finish, and merge its shards if it has any"});

  const ReportData From = Data->reported(version().str());
  Record Fields = gateRecord(*Wanted, From);
  llvm::Expected<ExitCode> Status = applyGates(*Wanted, From);
  if (!Status)
    return Status;
  const std::vector<std::string> Narrowing = narrowingOptions(Data->run().From);
  const bool Passes = *Status == ExitCode::Done;
  Fields.insert(Fields.begin(),
                {{"passed", Passes},
                 {"score", Data->Counts.mutationScore().percent()},
                 {"complete", Data->run().Complete},
                 {"narrowed_by", Narrowing}});
  if (Common.Output != Format::Text)
    printRecord(llvm::outs(), Common.Output, Fields);
  else if (Passes)
    llvm::outs() << "Passed"
                 << (Narrowing.empty() ? ""
                                       : ", but only for the last run's " +
                                             someOf(Narrowing, 5))
                 << '\n';
  return Status;
}

std::unique_ptr<Command> makeCheckCommand() {
  return std::make_unique<CheckCommand>();
}

} // namespace fep
