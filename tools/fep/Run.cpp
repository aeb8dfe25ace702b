#include "Commands.h"
#include "Previews.h"
#include "SampleOption.h"
#include "SubjectOptions.h"
#include "Summary.h"
#include "common/ChoiceOptions.h"
#include "exchange/Marks.h"
#include "report/Text.h"
#include "run/Measure.h"
#include "store/Store.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace fep {

namespace {

class RunCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkUsage() const;
  llvm::Error readSettings(const CommonOptions &Common);
  llvm::Expected<ExitCode> measureAll(const CommonOptions &Common) const;

  const Options *Line = nullptr;
  ChoiceOptions Choosing;
  MeasureRequest Request;
  SubjectOptions Subject{Request};
  double FailUnder = 0;
  std::string MutantId;
  bool IsDry = false;
};

} // namespace

void RunCommand::declare(Options &Declared) {
  Line = &Declared;
  Origin &From = Request.From;
  Subject.declare(Declared);
  Declared.choice({"--engine", "NAME", "How mutants run"}, From.Engine,
                  {"auto", "snapshot", "fork", "exec"});
  Declared.flag("--no-equivalence",
                "Do not compile survivors to find the equivalent ones",
                Request.SkipsEquivalence);
  Declared.real(
      {"--fail-under", "PERCENT", "Exit with 1 if the mutation score is lower"},
      FailUnder, 0, 100);

  Declared.heading("Saving time");
  Declared.flag("--first-kill",
                "Try no test on a mutant after its first killer",
                From.StopsAtFirstKill);
  declareTime(Declared,
              {"--budget", "TIME", "Give the best answer within 90s, 3m or 2h"},
              From.BudgetSeconds);
  declareSample(Declared,
                {"--sample-tests", "SIZE",
                 "Run a seeded sample of the tests: 200, or 10%"},
                Request.TestSample);
  Declared.flag("--dry-run", "Count the work and estimate its time", IsDry);
  Declared.text({"--mutant", "ID", "Try this mutant alone on today's tests"},
                MutantId);

  Choosing.declare(Declared);

  Declared.heading("Limits");
  constexpr uint64_t Million = 1'000'000;
  Declared.integer({"--step-factor", "K",
                    "A mutant may take K times the original's loop iterations "
                    "and calls"},
                   From.Caps.StepFactor, 1, Million);
  Declared.integer({"--step-floor", "N", "It may always take N"},
                   From.Caps.StepFloor, 1, Million * Million);
  Subject.declareLimits(Declared);
  Declared.example("fep run");
  Declared.example("fep run --first-kill --budget 5m");
  Declared.example("fep run prog.c --tests pool.txt");
  Declared.example(
      "fep run a.c b.c --tests pool.txt --workdir data -- -Iinclude -lz");
  Declared.example("fep run --program ./prog --tests pool.txt");
}

llvm::Error RunCommand::checkUsage() const {
  if (!MutantId.empty() && (IsDry || Request.From.BudgetSeconds))
    return badInput("--mutant goes with neither --dry-run nor --budget");
  if (Line->given("--fail-under") && (IsDry || !MutantId.empty()))
    return badInput("--dry-run and --mutant give no score for --fail-under");
  const Settings Given = Choosing.given();
  if (Given.empty() || Subject.builtBy().empty())
    return llvm::Error::success();
  return badInput(Subject.builtBy() + " already has its mutants",
                  {"choose them as you build it, with " +
                   variableOf(Given.begin()->first) + "=" +
                   shellWord(Given.begin()->second)});
}

/// The options by which the store's mutants were chosen, if it has results.
static Settings lastChoice(const std::string &Store) {
  Settings Given;
  if (const auto Last = llvm::expectedToOptional(StoreReader::open(Store)))
    for (const llvm::StringRef Option : (*Last)->results().From.Choice)
      Given.insert(Option.drop_front(2).split('='));
  return Given;
}

llvm::Error RunCommand::readSettings(const CommonOptions &Common) {
  if (llvm::Error Problem = Subject.read(Common))
    return Problem;
  Settings Defaults = Request.Settings.Choosing;
  if (!MutantId.empty())
    Defaults.merge(lastChoice(Common.Store));
  return Choosing.choice(Common.Seed, Defaults).moveInto(Request.Wanted);
}

llvm::Expected<ExitCode> RunCommand::run(const CommonOptions &Common) {
  if (llvm::Error Problem = checkUsage())
    return Problem;
  if (llvm::Error Problem = readSettings(Common))
    return Problem;
  if (IsDry) {
    llvm::Expected<Forecast> Cost = forecast(Request);
    if (!Cost)
      return Cost.takeError();
    printForecast(*Cost, Common.Output);
    return ExitCode::Done;
  }
  if (MutantId.empty())
    return measureAll(Common);
  llvm::Expected<TriedMutant> Tried = tryMutant(Request, MutantId);
  if (!Tried)
    return Tried.takeError();
  printTried(*Tried, Common.Output);
  return ExitCode::Done;
}

llvm::Expected<ExitCode>
RunCommand::measureAll(const CommonOptions &Common) const {
  // A fault in the marks should not wait for the end of a long run.
  if (llvm::Error Problem = MarksFile::read(MarksPath).takeError())
    return Problem;
  if (llvm::Error Problem = measure(Request))
    return Problem;

  llvm::Expected<std::optional<double>> Score = printSummary(Common);
  if (!Score)
    return Score.takeError();
  // With no score, every mutant is equivalent, and no test is missing; unless
  // the time ran out first.
  const double Percent = Score->value_or(Request.From.BudgetSeconds ? 0 : 100);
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
