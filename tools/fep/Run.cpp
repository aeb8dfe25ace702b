#include "Commands.h"
#include "GateOptions.h"
#include "SampleOption.h"
#include "ShareOptions.h"
#include "SubjectOptions.h"
#include "change/Git.h"
#include "common/ChoiceOptions.h"
#include "report/text/Previews.h"
#include "report/text/RunSummary.h"
#include "report/text/Unfinished.h"
#include "run/Measure.h"
#include "store/Store.h"
#include "support/InterruptHook.h"
#include "support/OutOfTime.h"
#include "support/Text.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

namespace {

class RunCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkUsage() const;
  llvm::Error checkEarlier() const;
  llvm::Error readSettings(const CommonOptions &Common);
  llvm::Expected<ExitCode> measureAll(const CommonOptions &Common);

  const Options *Line = nullptr;
  ChoiceOptions Choosing;
  MeasureRequest Request;
  SubjectOptions Subject{Request};
  ShareOptions Sharing{Request};
  GateOptions Gating;
  std::string MutantId;
  bool IsDry = false;
};

} // namespace

void RunCommand::declare(Options &Declared) {
  Line = &Declared;
  Provenance &From = Request.From;
  Subject.declare(Declared);
  Declared.choice({"--engine", "NAME", "How mutants run"}, From.Engine,
                  {"auto", "snapshot", "fork", "exec"});
  Declared.flag("--no-equivalence",
                "Do not compile survivors to find the equivalent ones",
                Request.SkipsEquivalence);
  Declared.flag(
      "--sanitize",
      "Try the survivors again under AddressSanitizer, LeakSanitizer and UBSan",
      Request.Sanitizes);
  Gating.declare(Declared);

  Declared.heading("Saving time");
  Declared.text({"--diff", "REV",
                 "Only the mutants in code changed since the git revision, and "
                 "those that have lost their killer"},
                Request.Diff);
  Declared.texts({"--reuse", "STORE",
                  "Take unchanged cells from this store too; may be repeated"},
                 Request.Sources);
  Declared.flag("--fresh", "Take no cell from any earlier run",
                Request.IsFresh);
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

  Sharing.declare(Declared);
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
  Declared.example("fep run --diff main --baseline fep.baseline");
  Declared.example("fep run prog.c --tests pool.txt");
  Declared.example(
      "fep run a.c b.c --tests pool.txt --workdir data -- -Iinclude -lz");
  Declared.example("fep run --program ./prog --tests pool.txt");
}

llvm::Error RunCommand::checkUsage() const {
  if (!MutantId.empty() && (IsDry || Request.From.BudgetSeconds))
    return badInput("--mutant goes with neither --dry-run nor --budget");
  if (Gating.settings().isAnySet() && (IsDry || !MutantId.empty()))
    return badInput("--dry-run and --mutant give no score for --fail-under, "
                    "and no survivors for --baseline");
  if (Gating.settings().isAnySet() && Request.From.Share.Of > 0)
    return badInput("a shard has no score and no findings of its own",
                    {"give --fail-under and --baseline to 'fep merge'"});
  if (Request.Sanitizes && !Subject.builtBy().empty())
    return badInput("--sanitize builds the program again, and " +
                        Subject.builtBy() + " is already built",
                    {"build it with -fsanitize=address,undefined yourself"});
  if (Request.Sanitizes && (IsDry || !MutantId.empty() ||
                            Request.From.Share.Of > 0 || Sharing.submits()))
    return badInput("--sanitize is for the survivors of a run on one machine",
                    {"leave out --dry-run, --mutant, --shard and --slurm"});
  if (llvm::Error Problem = Sharing.check())
    return Problem;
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

/// Finds mistakes in `--reuse` and `--diff` now, so that they do not wait for a
/// build or for a cluster.
llvm::Error RunCommand::checkEarlier() const {
  for (const std::string &Store : Request.Sources)
    if (llvm::Error Problem = StoreReader::open(Store).takeError())
      return Problem;
  return Request.Diff.empty() ? llvm::Error::success()
                              : commitNamed(Request.Diff).takeError();
}

llvm::Expected<ExitCode> RunCommand::measureAll(const CommonOptions &Common) {
  Request.IsFresh |= !valueOf("FEP_FRESH").empty();
  if (Sharing.becomeTask(Common)) {
    if (llvm::Error Problem = measure(Request))
      return Problem;
    return ExitCode::Done;
  }
  llvm::Expected<Gates> Wanted = Gates::read(Gating.settings());
  if (!Wanted)
    return Wanted.takeError();
  if (const Baseline *Accepted = Wanted->baseline();
      Accepted && Accepted->isWholeFor(Request.From.narrowingArguments())) {
    Request.AcceptedIn = std::bind_front(&Gates::acceptedIn, *Wanted);
    Request.MarkedIn = std::bind_front(&Gates::markedIn, *Wanted);
  }
  if (llvm::Error Problem = checkEarlier())
    return Problem;
  Request.IsGated = Gating.settings().FailUnder || Wanted->baseline();
  Request.OnInterim = InterimPrinter(Common.Store, version().str());
  std::optional<ExitCode> WithoutResults;
  if (llvm::Error Problem = llvm::handleErrors(
          Sharing.submits() ? Sharing.runAll(Common) : measure(Request),
          [&](const OutOfTime &End) {
            WithoutResults =
                concludeOutOfTime(End.Step, *Wanted, Common.Output);
          }))
    return Problem;
  if (WithoutResults)
    return *WithoutResults;
  if (isStopRequested())
    *Wanted = Gates();
  llvm::Expected<ExitCode> Status =
      concludeRun(Common.Store, *Wanted, version().str(), Common.Output);
  llvm::outs().flush();
  endIfStopRequested();
  return Status;
}

std::unique_ptr<Command> makeRunCommand() {
  return std::make_unique<RunCommand>();
}

} // namespace fep
