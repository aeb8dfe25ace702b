#include "Commands.h"
#include "Summary.h"
#include "common/ChoiceOptions.h"
#include "exchange/Marks.h"
#include "report/Text.h"
#include "run/Measure.h"
#include "llvm/Support/WithColor.h"

namespace fep {

namespace {

class RunCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkUsage() const;

  ChoiceOptions Choosing;
  MeasureRequest Request;
  uint64_t MemoryMegabytes = Limits().MemoryBytes >> 20;
  uint64_t OutputMegabytes = Limits().OutputBytes >> 20;
  double FailUnder = 0;
};

} // namespace

void RunCommand::declare(Options &Declared) {
  Origin &From = Request.From;
  From.Engine = "auto";
  Declared.texts({"files", "FILE", "The program's C, C++ and assembly files"},
                 Request.Files);
  Declared.text({"--program", "EXE",
                 "Measure a program that fep-instrument built, instead"},
                Request.Program);
  Declared.text({"--tests", "POOL",
                 "The tests: the program's arguments, one "
                 "test a line, and optionally < FILE"},
                From.Pool);
  Declared.text({"--workdir", "DIR",
                 "Where tests run; by default the pool's "
                 "folder"},
                From.WorkFolder);
  Declared.choice({"--engine", "NAME", "How mutants run"}, From.Engine,
                  {"auto", "fork", "exec"});
  Declared.flag("--no-equivalence",
                "Do not compile survivors to find the equivalent ones",
                Request.SkipsEquivalence);
  Declared.real(
      {"--fail-under", "PERCENT", "Exit with 1 if the mutation score is lower"},
      FailUnder, 0, 100);
  Declared.trailing("The compiler's and the linker's flags", From.Flags);

  Choosing.declare(Declared);

  Declared.heading("Limits");
  constexpr uint64_t Million = 1'000'000;
  Declared.integer({"--step-factor", "K",
                    "A mutant may take K times the original's loop iterations "
                    "and calls"},
                   From.Caps.StepFactor, 1, Million);
  Declared.integer({"--step-floor", "N", "It may always take N"},
                   From.Caps.StepFloor, 1, Million * Million);
  Declared.real({"--timeout", "SECONDS", "For the original, on one test"},
                From.Caps.TimeoutSeconds, 0.01, Million);
  Declared.integer({"--max-memory", "MB", "For each process; 0 for no limit"},
                   MemoryMegabytes, 0, Million);
  Declared.integer({"--max-output", "MB", "For standard output, and each file"},
                   OutputMegabytes, 1, Million);
  Declared.example("fep run prog.c --tests pool.txt");
  Declared.example(
      "fep run a.c b.c --tests pool.txt --workdir data -- -Iinclude -lz");
  Declared.example("fep run --program ./prog --tests pool.txt");
}

llvm::Error RunCommand::checkUsage() const {
  const bool IsBuilt = !Request.Program.empty();
  if (Request.Files.empty() && !IsBuilt)
    return badInput(
        "no program to measure",
        {"name its C files, as in: fep run prog.c --tests pool.txt"});
  if (Request.From.Pool.empty())
    return badInput("no tests", {"give --tests a file with the program's "
                                 "arguments, one test a line"});
  if (IsBuilt && (!Request.Files.empty() || !Request.From.Flags.empty()))
    return badInput("--program is already built",
                    {"give either it, or C files and their flags"});
  if (const Settings Given = Choosing.given(); IsBuilt && !Given.empty())
    return badInput("--program already has its mutants",
                    {"choose them as you build it, with " +
                     variableOf(Given.begin()->first) + "=" +
                     shellWord(Given.begin()->second)});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> RunCommand::run(const CommonOptions &Common) {
  if (llvm::Error Problem = checkUsage())
    return Problem;
  if (llvm::Error Problem =
          Choosing.choice(Common.Seed).moveInto(Request.Wanted))
    return Problem;
  // A fault in the marks should not wait for the end of a long run.
  if (llvm::Error Problem = MarksFile::read(MarksPath).takeError())
    return Problem;
  Request.Store = Common.Store;
  Request.Jobs = Common.Jobs;
  Request.From.FepVersion = version();
  Request.From.Seed = Common.Seed;
  Request.From.Caps.MemoryBytes = MemoryMegabytes << 20;
  Request.From.Caps.OutputBytes = OutputMegabytes << 20;
  if (llvm::Error Problem = measure(Request))
    return Problem;

  llvm::Expected<std::optional<double>> Score = printSummary(Common);
  if (!Score)
    return Score.takeError();
  // With no score, every mutant is equivalent, and no test is missing.
  const double Percent = Score->value_or(100);
  if (Percent >= FailUnder)
    return ExitCode::Done;
  llvm::outs().flush();
  llvm::WithColor::error() << "the mutation score, " << percentText(Percent)
                           << ", is below --fail-under\n";
  return ExitCode::Missed;
}

std::unique_ptr<Command> makeRunCommand() {
  return std::make_unique<RunCommand>();
}

} // namespace fep
