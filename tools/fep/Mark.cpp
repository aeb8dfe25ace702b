#include "Commands.h"
#include "report/text/MarkReport.h"
#include "results/MarkEditing.h"

namespace fep {

namespace {

class MarkCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkUsage() const;

  std::vector<std::string> Ids;
  std::string Reason;
  bool Removes = false;
  bool Lists = false;
};

} // namespace

void MarkCommand::declare(Options &Line) {
  Line.texts({"ids", "ID",
              "Mutants that no test could kill, and statements, branches or "
              "pairs that none could cover"},
             Ids);
  Line.text({"--reason", "TEXT", "Why not, for whoever reads fep.marks"},
            Reason);
  Line.flag("--remove", "Take the marks off these", Removes);
  Line.flag("--list", "List the marks, and whether each still holds", Lists);
  Line.example("fep mark 3f9c2a71d04be856 --reason 'n is never negative'");
  Line.example("fep mark prog.c:42:7:false --reason 'the list is never empty'");
  Line.example("fep mark --list");
  Line.example("fep mark --remove 3f9c");
}

llvm::Error MarkCommand::checkUsage() const {
  if (Lists && (Removes || !Ids.empty() || !Reason.empty()))
    return badInput("--list changes no mark", {"give it alone"});
  if (!Lists && Ids.empty())
    return badInput("nothing is named",
                    {"give its id, as in: fep mark ID --reason 'why'",
                     "'fep mark --list' shows the marks"});
  if (Removes && !Reason.empty())
    return badInput("--remove takes no reason", {"give one of them"});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> MarkCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = checkUsage())
    return E;
  if (Lists) {
    llvm::Expected<ScoredRun> Data = ScoredRun::openForFates(Common.Store);
    if (!Data)
      return Data.takeError();
    printMarks(*Data, Common.Output);
    return ExitCode::Done;
  }
  llvm::Expected<std::vector<Mark>> Changed =
      Removes ? removeMarks(Ids, Common.Store)
              : addMarks(Ids, Reason, Common.Store);
  if (!Changed)
    return Changed.takeError();
  printChangedMarks(*Changed, Removes, Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeMarkCommand() {
  return std::make_unique<MarkCommand>();
}

} // namespace fep
