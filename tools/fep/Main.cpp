#include "Commands.h"
#include "llvm/ADT/STLExtras.h"

using namespace fep;

namespace {

struct Entry {
  const char *Name;
  const char *Summary;
  std::unique_ptr<Command> Handler;
  Options *Line = nullptr;
};

} // namespace

/// In the order of the help.
static std::vector<Entry> commands() {
  std::vector<Entry> All;
  const auto Add = [&](const char *Name, auto Make, const char *Summary) {
    All.push_back({Name, Summary, Make()});
  };
  Add("run", makeRunCommand,
      "Build a program, run its mutants, and say what the tests miss");
  Add("record", makeRecordCommand,
      "Record what each test covers, with no mutants");
  Add("init", makeInitCommand,
      "Write a fep.toml for the project in this folder");
  Add("report", makeReportCommand,
      "Print the findings, or write them as HTML, SARIF and other formats");
  Add("generate", makeGenerateCommand,
      "Write tests that kill the survivors, and prove others equivalent");
  Add("check", makeCheckCommand,
      "Fail on a low score, or on findings that a baseline does not accept");
  Add("compare", makeCompareCommand,
      "Say what is newly killed, and what newly survives");
  Add("estimate", makeEstimateCommand,
      "Give each statement's FEP and the tests that it needs");
  Add("score", makeScoreCommand, "Give the adequacy under each criterion");
  Add("minimize", makeMinimizeCommand,
      "Find the fewest tests that keep coverage and every kill");
  Add("select", makeSelectCommand,
      "Choose the tests most likely to find faults, or those a change touches");
  Add("prioritize", makePrioritizeCommand,
      "Order the tests so that faults show early");
  Add("show", makeShowCommand,
      "Explain a mutant, a test, or code and what it lacks");
  Add("debug", makeDebugCommand, "Run a mutant on a test under gdb");
  Add("mark", makeMarkCommand,
      "Record in fep.marks what no test could kill or cover, and why");
  Add("faults", makeFaultsCommand,
      "Run the tests on faulty versions, and store which reveal each");
  Add("study", makeStudyCommand,
      "Repeat a paper's experiment: fepc, minimization or dataflow");
  Add("export", makeExportCommand,
      "Write the matrices and tables as CSV or JSON");
  Add("import", makeImportCommand,
      "Make a store of a bundle, matrices or lcov files, or add faults");
  Add("merge", makeMergeCommand, "Join the stores of a run's shards");
  Add("prune", makePruneCommand, "Drop all but the last run from a store");
  Add("verify", makeVerifyCommand,
      "Hold the stored verdicts against mutants compiled stand-alone");
  return All;
}

static llvm::Expected<ExitCode> runTool(int Argc, const char *const *Argv) {
  Options Line("fep", "Finds the statements of a C program that its tests "
                      "execute but do not check.");
  CommonOptions Common = {.Arguments = {Argv + 1, Argv + Argc}};
  std::vector<Entry> Commands = commands();
  bool OpensNetwork = false;
  for (Entry &E : Commands) {
    E.Line = &Line.command(E.Name, E.Summary);
    E.Handler->declare(*E.Line);
    if (llvm::is_contained<llvm::StringRef>(
            {"run", "record", "verify", "faults", "debug", "generate"}, E.Name))
      E.Line->flag("--network",
                   "Let tests, and so mutants, use the machine's network",
                   OpensNetwork);
    Common.declare(*E.Line);
  }
  Common.declare(Line);
  Line.glossary(
      "Environment",
      {{"FEP_CLANG", "The path of a Clang of fep's own major version"},
       {"FEP_FRESH", "If not empty, as 'fep run --fresh'"},
       {"FEP_NETWORK", "If not empty, as --network"}});
  Line.glossary("Exit status",
                {{"0", "Done; survivors alone are no failure"},
                 {"1", "A threshold was missed, or verify found a difference"},
                 {"2", "Bad usage or input, no mutants, or no tests"},
                 {"3", "The build failed, or tests fail with no mutant"}});
  Line.example("fep run");
  Line.example("fep run prog.c --tests pool.txt");
  Line.example("fep estimate --help");

  llvm::Expected<bool> GoOn = Line.parse(Argc, Argv);
  if (!GoOn)
    return GoOn.takeError();
  // The sandbox takes all of its settings from the environment.
  if (OpensNetwork)
    setenv("FEP_NETWORK", "1", /*replace=*/1);
  for (const Entry &E : Commands)
    if (*GoOn && E.Line->chosen())
      return E.Handler->run(Common);
  return ExitCode::Done;
}

int main(int Argc, char **Argv) {
  decideOnColor();
  return exitStatus(runTool(Argc, Argv));
}
