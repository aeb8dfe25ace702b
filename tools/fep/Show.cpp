#include "report/text/Show.h"
#include "Commands.h"
#include "results/Lookup.h"

namespace fep {

namespace {

class ShowCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"ID", "",
               "A mutant, a test, a function, a file, file:line, or the id of "
               "a statement, branch, decision or pair"},
              Id);
    Line.choice({"--criterion", "NAME",
                 "List what is missing for it, in the function or file ID or "
                 "everywhere"},
                CriterionName, scoredCriterionNames());
    Line.flag("--dot", "Draw the function ID for Graphviz", Draws);
    Line.flag("--patch", "Print the mutant ID as a patch for 'git apply'",
              PrintsPatch);
    Line.text({"--suite", "FILE", "Count only the tests that FILE names"},
              Suite);
    Line.example("fep show 3f9c2a71d04be856");
    Line.example("fep show 3f9c2a71d04be856 --patch | git apply");
    Line.example("fep show prog.c:42");
    Line.example("fep show t7");
    Line.example("fep show --criterion all-uses");
    Line.example("fep show parse --dot | dot -Tsvg > parse.svg");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error show(const ScoredRun &Data, Format As) const;

  std::string Id;
  std::string CriterionName;
  std::string Suite;
  bool Draws = false;
  bool PrintsPatch = false;
};

} // namespace

llvm::Error ShowCommand::show(const ScoredRun &Data, Format As) const {
  if (PrintsPatch)
    return showPatch(Data.run(), Id);
  if (Draws)
    return showGraphs(Data, Id);
  if (!CriterionName.empty())
    return showMissing(Data, *criterionNamed(CriterionName), Id, As);
  return showNamed(Data, Id, As);
}

llvm::Expected<ExitCode> ShowCommand::run(const CommonOptions &Common) {
  if (PrintsPatch &&
      (Draws || !CriterionName.empty() || Common.Output != Format::Text))
    return badInput(
        "--patch goes with none of --criterion, --dot and --format");
  if (Draws && (!CriterionName.empty() || Common.Output != Format::Text))
    return badInput("--dot goes with neither --criterion nor --format");
  if (Id.empty() && CriterionName.empty())
    return badInput(Draws ? "no function is named" : "nothing is named",
                    {Draws ? "name one, as in: fep show main --dot"
                           : "give an ID, or a criterion as in: fep show "
                             "--criterion branch"});
  llvm::Expected<ScoredRun> Data = ScoredRun::open(Common.Store, Suite);
  if (!Data)
    return Data.takeError();
  Id = withStoredPath(Data->subject(), Id);
  if (llvm::Error E = show(*Data, Common.Output))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeShowCommand() {
  return std::make_unique<ShowCommand>();
}

} // namespace fep
