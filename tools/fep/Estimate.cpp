#include "Commands.h"
#include "SampleOption.h"
#include "impact/ImpactAnalysis.h"
#include "model/Criterion.h"
#include "report/text/EstimateReport.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

class EstimateCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkUsage() const;

  EstimateRequest Asked;
  std::string Kills;
};

} // namespace

void EstimateCommand::declare(Options &Line) {
  declareConfidence(Line,
                    "The wanted chance of exposing a fault (default: 0.95)",
                    Asked.With.Confidence);
  Line.choice({"--method", "NAME",
               "How to estimate FEP: basic (the default), collapsed, mixture, "
               "weak, pie or impact"},
              Asked.MethodName,
              {"basic", "collapsed", "mixture", "weak", "pie", "impact"});
  Line.flag("--range",
            "Also print the least and the most FEP of a killed mutant",
            Asked.ShowsRange);
  std::vector<std::string> Names = criterionNames();
  llvm::erase_if(Names, [](const std::string &Name) {
    return criterionNamed(Name)->depth() < Depth::Branches &&
           Name != "statement";
  });
  Line.choice({"--criterion", "NAME",
               "What to estimate: statement (the default), branch, all-uses, "
               "all-du-paths or another of data flow"},
              Asked.CriterionName, Names);
  Line.flag("--exclude-equivalent", "Leave equivalent mutants out of FEP",
            Asked.With.ExcludesEquivalents);
  Line.flag("--count-generated", "Let the tests of 'fep generate' count in FEP",
            Asked.CountsGenerated);
  Line.text({"--suite", "FILE", "Count only the tests that FILE names"},
            Asked.Suite);
  Line.text({"--kills", "FILE",
             "Read one statement's kill matrix in place of the store"},
            Kills);
  Line.heading("Weights");
  Line.text({"--test-weights", "pool|FILE",
             "Those in the pool's comments, or rows of 'test,weight'"},
            Asked.Weights.Tests);
  Line.text({"--operator-weights", "equal|FILE",
             "An operator's mutants of a statement share 1, or its row of "
             "'operator,weight'"},
            Asked.Weights.Operators);
  Line.text({"--mutant-weights", "FILE", "Rows of 'mutant,weight'"},
            Asked.Weights.Mutants);
  Line.heading("Samples, and their error against the whole store");
  declareSample(
      Line, {"--sample-tests", "SIZE", "Count only so many tests: 200, or 10%"},
      Asked.TestSample);
  declareSample(
      Line, {"--sample", "SIZE", "Count only so many mutants: 2000, or 10%"},
      Asked.MutantSample);
  Line.integer(
      {"--per-statement", "N", "Count at most N mutants of each statement"},
      Asked.PerStatement, 1);
  Line.example("fep estimate --confidence 0.99 --method collapsed");
  Line.example("fep estimate --criterion branch");
  Line.example("fep estimate --test-weights pool --operator-weights equal");
  Line.example("fep estimate --sample-tests 10% --seed 1");
  Line.example("fep estimate --kills statement.csv --format json");
}

llvm::Error EstimateCommand::checkUsage() const {
  if (Asked.isImpact() &&
      (!Asked.isOfStatements() || Asked.isSampled() || Asked.Weights.any() ||
       Asked.ShowsRange || Asked.With.ExcludesEquivalents || !Kills.empty()))
    return badInput(
        "--method impact traces a store's statements, and uses no mutants",
        {"beside it, give only --confidence, --suite and --count-generated"});
  if (Asked.isPie() && !Asked.isOfStatements())
    return badInput("--method pie estimates statements, and no other criterion",
                    {"give one of them"});
  if (Asked.Weights.any() &&
      (Asked.isPie() || Asked.MethodName == "collapsed" ||
       !Asked.isOfStatements() || Asked.isSampled()))
    return badInput("weights are for statements, by the methods basic, mixture "
                    "and weak, with no sample",
                    {"leave out the weights, or the other option"});
  if (Kills.empty())
    return llvm::Error::success();
  if (!Asked.isOfStatements())
    return badInput("--kills gives one statement, and no other criterion",
                    {"give one of them"});
  const std::pair<bool, const char *> NeedStores[] = {
      {!Asked.Suite.empty(), "--suite chooses among a store's tests"},
      {Asked.With.ExcludesEquivalents,
       "--exclude-equivalent chooses among a store's mutants"},
      {!Asked.Weights.Operators.empty(),
       "--operator-weights needs a store's operators"},
      {Asked.Weights.Tests == WeightSources::OfPool,
       "--test-weights pool needs a store's pool"},
      {Asked.isSampled(), "a sample is drawn from a store"},
      {Asked.needsInfections(), "this --method needs a store's infections"}};
  for (const auto &[IsGiven, Why] : NeedStores)
    if (IsGiven)
      return badInput(fmt::format("{}, and --kills reads no store", Why),
                      {"give one of them"});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> EstimateCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = checkUsage())
    return E;
  llvm::Expected<EstimateResult> Result =
      Asked.isImpact() ? estimateImpact(Asked, Common.Store, Common.Jobs)
      : Kills.empty()  ? estimateStore(Asked, Common.Store, Common.Seed)
                       : estimateKillMatrix(Asked, Kills);
  if (!Result)
    return Result.takeError();
  printEstimates(*Result, Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeEstimateCommand() {
  return std::make_unique<EstimateCommand>();
}

} // namespace fep
