#include "Commands.h"
#include "Gates.h"
#include "report/Exclusions.h"
#include "report/Text.h"

namespace fep {

namespace {

class CheckCommand final : public Command {
public:
  void declare(Options &Line) override {
    Wanted.declare(Line);
    Line.paragraph(
        "A baseline lists the living mutants that you accept, so that "
        "only new ones fail. Commit it. It survives moved lines and "
        "edits of other statements.");
    Line.example("fep check --baseline fep.baseline --update-baseline");
    Line.example("fep check --baseline fep.baseline --fail-under 80");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  Gates Wanted;
};

} // namespace

llvm::Expected<ExitCode> CheckCommand::run(const CommonOptions &Common) {
  if (llvm::Error Problem = Wanted.read())
    return Problem;
  if (!Wanted.isAnySet())
    return badInput("nothing to check",
                    {"give --fail-under, --baseline or both"});
  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();
  if (llvm::Error Problem = requireMutants(Data->run()))
    return Problem;
  if (Data->run().From.Share.Of > 0 || !Data->run().IsFinished)
    return badInput("these are the results of some tests only",
                    {"let the run finish, and merge its shards if it has any"});
  const Reported From = Data->reported(Common);
  Record Fields = Wanted.record(From);
  llvm::Expected<ExitCode> Status = Wanted.apply(From);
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
