#include "generate/Generate.h"
#include "Commands.h"
#include "DescriptionOptions.h"
#include "report/text/GenerateReport.h"
#include "support/Files.h"
#include "support/InterruptHook.h"
#include "support/OutOfTime.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

namespace {

class GenerateCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error complete(const CommonOptions &Common);

  const Options *Line = nullptr;
  GenerateRequest Request;
  DescriptionOptions Description;
  std::map<std::string, std::vector<std::string>> Places;
  std::string CriterionName;
  bool WantsHitNumbers = false;
  Fraction Confidence = DefaultConfidence;
};

} // namespace

void GenerateCommand::declare(Options &Declared) {
  Line = &Declared;
  Declared.text(
      {"-o,--output", "FILE", "The pool to write, or for a project the patch"},
      Request.Output);
  declareTime(Declared,
              {"--budget", "TIME",
               "Stop after 90s, 3m or 2h (default: 1m, or 5m for a patch)"},
              Request.BudgetSeconds);
  Declared.integer(
      {"--candidates", "N",
       "Stop after N inputs; with no --budget, a seed then repeats "
       "exactly"},
      Request.MostCandidates, 1);
  Declared.flag("--hit-numbers",
                "Go on until each statement has its hit number of tests",
                WantsHitNumbers);
  declareConfidence(
      Declared, "The confidence for --hit-numbers (default: 0.95)", Confidence);
  Declared.choice(
      {"--criterion", "NAME",
       "Aim at what is missing for this, such as mcdc, and not at mutants"},
      CriterionName, scoredCriterionNames());
  Declared.integer(
      {"--hits", "K", "With --criterion: until K tests cover each requirement"},
      Request.Hits, 1);
  Declared.flag("--only-proofs",
                "Write no tests, and only prove living mutants equivalent",
                Request.OnlyProves);
  Declared.flag("--check-prover",
                "Write nothing, and fail if a killed mutant can be proved "
                "equivalent",
                Request.ChecksProver);
  Declared.heading("Choosing mutants");
  Declared.texts({"--mutant", "ID", "Only this mutant; may be repeated"},
                 Request.MutantIds);
  for (const auto &[Name, ValueName, Help] : choiceOptions())
    if (llvm::is_contained<llvm::StringRef>({"files", "functions", "lines"},
                                            Name))
      Declared.texts({std::string("--") + Name, ValueName, Help}, Places[Name]);
  Description.declare(Declared);
  Declared.trailing("More flags for linking, such as -lz", Request.LinkFlags);
  Declared.example("fep generate --output more.pool");
  Declared.example("fep generate --output more-tests.patch");
  Declared.example("fep generate -o more.pool --functions parse --budget 5m");
  Declared.example("fep generate -o more.pool --criterion mcdc");
  Declared.example("fep generate -o more.pool --candidates 100000 --seed 1");
  Declared.example("fep generate --tsl find.tsl --pairwise -o find.pool");
  Declared.example("fep generate --profile usage.toml -o usage.pool");
}

llvm::Error GenerateCommand::complete(const CommonOptions &Common) {
  if (!Request.writesTests() &&
      (!Request.Output.empty() || WantsHitNumbers || Request.MostCandidates))
    return badInput("--only-proofs and --check-prover write no tests",
                    {"leave out --output, --candidates and --hit-numbers"});
  if (Request.Output.empty() && Request.writesTests())
    return badInput("there is no file for the new tests",
                    {"name one, as in: fep generate --output more.pool",
                     "a project gets a patch, as in: fep generate --output "
                     "more-tests.patch"});
  if (Line->given("--confidence") && !WantsHitNumbers)
    return badInput("--confidence is for --hit-numbers");
  Request.Covers = criterionNamed(CriterionName);
  if (Request.Covers &&
      (WantsHitNumbers || !Request.writesTests() || !Request.MutantIds.empty()))
    return badInput("--criterion aims at no mutant",
                    {"leave out --mutant, --hit-numbers, --only-proofs and "
                     "--check-prover"});
  if (Line->given("--hits") &&
      (!Request.Covers || Request.Covers->IsUniqueCause))
    return badInput(
        "--hits needs a criterion whose requirements single tests cover",
        {"give one such as --criterion all-uses"});
  Request.Store = Common.Store;
  Request.Seed = Common.Seed;
  Request.Jobs = Common.Jobs;
  if (WantsHitNumbers)
    Request.HitConfidence = Confidence;

  Settings Given = {{"project", currentFolder()}};
  for (const auto &[Name, Patterns] : Places)
    if (!Patterns.empty())
      Given[Name] = llvm::join(Patterns, ",");
  return parseChoice(std::move(Given)).moveInto(Request.Within);
}

llvm::Expected<ExitCode> GenerateCommand::run(const CommonOptions &Common) {
  if (Description.isGiven()) {
    if (llvm::Error Problem = Description.run(Request.Output, Common))
      return Problem;
    return ExitCode::Done;
  }
  if (llvm::Error Problem = complete(Common))
    return Problem;
  llvm::Expected<Generation> Made = generate(Request);
  if (!Made)
    return llvm::handleErrors(Made.takeError(), [](const OutOfTime &End) {
      return badInput("the budget ended during " + End.Step +
                          ", before any search",
                      {"give a larger --budget"});
    });
  if (llvm::Error Problem = writePatches(Request, *Made))
    return Problem;
  printGeneration(Request, *Made, Common.Output);
  llvm::outs().flush();
  endIfStopRequested();
  return Request.ChecksProver && !Made->Proofs.empty() ? ExitCode::Missed
                                                       : ExitCode::Done;
}

std::unique_ptr<Command> makeGenerateCommand() {
  return std::make_unique<GenerateCommand>();
}

} // namespace fep
