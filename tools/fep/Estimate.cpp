#include "Commands.h"
#include "EstimateReport.h"
#include "Measured.h"
#include "SampleOption.h"
#include "analysis/adequacy/FlowEstimates.h"
#include "exchange/Import.h"
#include "model/Imports.h"
#include "model/Perturbation.h"
#include "report/text/Requirements.h"
#include "store/Narrowing.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

class EstimateCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  bool isOfStatements() const { return CriterionName == "statement"; }
  bool isPie() const { return MethodName == "pie"; }
  bool needsInfections() const { return isPie() || MethodName == "weak"; }
  bool isSampled() const {
    return TestSample || MutantSample || PerStatement > 0;
  }
  llvm::Error checkUsage() const;
  llvm::Error checkStore(const Results &Run) const;
  llvm::Expected<Estimated> estimate(const Measured &Data, StoreReader &Whole,
                                     llvm::ArrayRef<ComponentRef> Items) const;
  llvm::Expected<Measured> sampleOf(Measured Data,
                                    const CommonOptions &Common) const;
  llvm::Error estimateStore(const CommonOptions &Common,
                            EstimateReport &Report) const;

  Estimator With;
  std::string MethodName = "basic";
  std::string CriterionName = "statement";
  std::string Kills;
  std::string Suite;
  std::optional<SampleSize> TestSample;
  std::optional<SampleSize> MutantSample;
  uint64_t PerStatement = 0;
};

} // namespace

void EstimateCommand::declare(Options &Line) {
  declareConfidence(Line,
                    "The wanted chance of exposing a fault (default: 0.95)",
                    With.Confidence);
  Line.choice({"--method", "NAME",
               "How to estimate FEP: basic (the default), collapsed, weak or "
               "pie"},
              MethodName, {"basic", "collapsed", "weak", "pie"});
  std::vector<std::string> Names = criterionNames();
  llvm::erase_if(Names, [](const std::string &Name) {
    return criterionNamed(Name)->depth() < Depth::Branches &&
           Name != "statement";
  });
  Line.choice({"--criterion", "NAME",
               "What to estimate: statement (the default), branch, all-uses, "
               "all-du-paths or another of data flow"},
              CriterionName, Names);
  Line.flag("--exclude-equivalent", "Leave equivalent mutants out of FEP",
            With.ExcludesEquivalents);
  Line.text({"--suite", "FILE", "Count only the tests that FILE names"}, Suite);
  Line.text({"--kills", "FILE",
             "Read one statement's kill matrix in place of the store"},
            Kills);
  Line.heading("Samples, and their error against the whole store");
  declareSample(
      Line, {"--sample-tests", "SIZE", "Count only so many tests: 200, or 10%"},
      TestSample);
  declareSample(
      Line, {"--sample", "SIZE", "Count only so many mutants: 2000, or 10%"},
      MutantSample);
  Line.integer(
      {"--per-statement", "N", "Count at most N mutants of each statement"},
      PerStatement, 1);
  Line.example("fep estimate --confidence 0.99 --method collapsed");
  Line.example("fep estimate --criterion branch");
  Line.example("fep estimate --sample-tests 10% --seed 1");
  Line.example("fep estimate --kills statement.csv --format json");
}

/// A test executes the statement unless its whole row is `X`, or empty.
static llvm::Expected<Estimate> estimateMatrix(const std::string &Path,
                                               const Estimator &With) {
  std::vector<Trials> Mutants;
  CountsByTest ByTest;
  unsigned Tests = 0;
  const auto OnRow = [&](FileLine At, llvm::StringRef,
                         llvm::ArrayRef<Verdict> Row) -> llvm::Error {
    Mutants.resize(Row.size());
    if (llvm::none_of(Row, isExecuted))
      return llvm::Error::success();
    if (llvm::is_contained(Row, Verdict::NotRun))
      return At.error("this row has an empty cell, which would bias FEP",
                      "give a matrix in which every mutant was run");
    ++Tests;
    ByTest.Kills.add(static_cast<double>(llvm::count_if(Row, isKill)));
    for (const auto &[M, Cell] : llvm::zip(Mutants, Row))
      M = {M.Kills + (isKill(Cell) ? 1 : 0), Tests};
    return llvm::Error::success();
  };
  if (llvm::Error E = readMatrix(Path, OnRow).takeError())
    return E;
  if (Mutants.empty())
    return badInput(fmt::format("'{}' has no mutants", Path),
                    {"give each mutant a column after 'test'"});
  return estimate(Mutants, Tests, With, {&ByTest});
}

llvm::Error EstimateCommand::checkUsage() const {
  if (isPie() && !isOfStatements())
    return badInput("--method pie estimates statements, and no other criterion",
                    {"give one of them"});
  if (Kills.empty())
    return llvm::Error::success();
  if (!isOfStatements())
    return badInput("--kills gives one statement, and no other criterion",
                    {"give one of them"});
  const std::pair<bool, const char *> NeedStores[] = {
      {!Suite.empty(), "--suite chooses among a store's tests"},
      {With.ExcludesEquivalents,
       "--exclude-equivalent chooses among a store's mutants"},
      {isSampled(), "a sample is drawn from a store"},
      {needsInfections(), "this --method needs a store's infections"}};
  for (const auto &[IsGiven, Why] : NeedStores)
    if (IsGiven)
      return badInput(fmt::format("{}, and --kills reads no store", Why),
                      {"give one of them"});
  return llvm::Error::success();
}

llvm::Error EstimateCommand::checkStore(const Results &Run) const {
  if (llvm::Error E = requireMutants(Run))
    return E;
  if (Run.From.StopsAtFirstKill)
    return badInput("results from --first-kill would bias every FEP",
                    {"repeat 'fep run' without it"});
  if (needsInfections() && hasOnlyMatrices(Run))
    return badInput(fmt::format("--method {} needs infections, and imported "
                                "matrices have only kills",
                                MethodName),
                    {"use the store that 'fep run' made, or its bundle"});
  const size_t Perturbations =
      llvm::count_if(Run.Subject.Mutants, isPerturbation);
  const char *Remedy = "repeat 'fep run' with --operators default,perturb, or "
                       "with another list that has both";
  if (isPie() && Perturbations == 0)
    return badInput("--method pie needs perturbations beside the mutants, and "
                    "these results have none",
                    {Remedy});
  if (Perturbations > 0 && Perturbations == Run.Subject.Mutants.size())
    return badInput("these results have perturbations, and no mutants",
                    {Remedy});
  return requireCoverage(Run, *criterionNamed(CriterionName));
}

/// The tests of the suite that take part.
static llvm::BitVector countedTests(const Measured &Data) {
  llvm::BitVector Tests = Data.Chosen;
  for (const unsigned Test : Data.Chosen.set_bits())
    Tests[Test] = Data.run().takesPart(Test);
  return Tests;
}

/// \p Whole is the store that \p Data is from, with its perturbations.
static llvm::Error addPies(const Measured &Data, StoreReader &Whole,
                           const Estimator &With, Estimated &Found) {
  Propagations Perturbed(Whole.results(), countedTests(Data));
  if (llvm::Error E =
          Whole.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Perturbed.add(Test, Row);
          }))
    return E;
  Found.Pies = estimatePies(Data.subject(), Data.Counts, Perturbed, With);
  for (const auto &[Statement, P] : llvm::enumerate(Found.Pies)) {
    Found.Each.push_back(P.Exposure);
    auto &Named = Found.Variables.emplace_back();
    for (const PerturbedVariable &V : Perturbed.after(Statement))
      Named.emplace_back(Whole.results().Subject.Mutants[V.Perturbations[0]],
                         V);
  }
  return llvm::Error::success();
}

llvm::Expected<Estimated>
EstimateCommand::estimate(const Measured &Data, StoreReader &Whole,
                          llvm::ArrayRef<ComponentRef> Items) const {
  Estimated Found = {Data.Counts.tests(), Data.subject().Mutants.size()};
  if (isPie()) {
    if (llvm::Error E = addPies(Data, Whole, With, Found))
      return E;
  } else if (isOfStatements()) {
    Found.Each = estimateStatements(Data.subject(), Data.Counts, With);
  } else {
    FlowEstimates Flows(Data.run(), Items, Data.Chosen);
    if (llvm::Error E = Data.Store->forEachRow(
            [&](size_t Test, llvm::ArrayRef<Verdict> Row) {
              Flows.add(Test, Row);
            }))
      return E;
    Found.Each = Flows.estimates(Data.Counts, With);
  }
  return Found;
}

llvm::Expected<Measured>
EstimateCommand::sampleOf(Measured Data, const CommonOptions &Common) const {
  llvm::BitVector Tests = countedTests(Data);
  if (TestSample)
    Tests = sampleTests(Data.run().Tests, Tests, *TestSample, Common.Seed);
  const llvm::BitVector Mutants = sampleMutants(
      Data.subject().Mutants, MutantSample, PerStatement, Common.Seed);
  return Measured::of(
      sampled(std::move(Data.Store), Mutants,
              PerStatement > 0 ? Exclusion::PerStatement : Exclusion::Sample,
              Tests),
      Common);
}

llvm::Error EstimateCommand::estimateStore(const CommonOptions &Common,
                                           EstimateReport &Report) const {
  std::shared_ptr<StoreReader> Whole;
  if (llvm::Error E = openWholeStore(Common).moveInto(Whole))
    return E;
  if (llvm::Error E = checkStore(Whole->results()))
    return E;
  Report.Complete = Whole->results().Complete;
  llvm::Expected<Measured> Data =
      Measured::of(withoutPerturbations(Whole), Common, Suite);
  if (!Data)
    return Data.takeError();

  const Program &Subject = Whole->results().Subject;
  std::vector<ComponentRef> Items =
      Subject.components(ComponentKind::Statement);
  if (!isOfStatements()) {
    const Criterion &Wanted = *criterionNamed(CriterionName);
    warnOfLimit(Wanted, notMeasured(Subject, Wanted));
    Items = Data->requirements(Wanted);
    llvm::erase_if(Items,
                   [&](ComponentRef R) { return Data->Excluded.contains(R); });
  }
  for (const ComponentRef Which : Items)
    Report.Items.emplace_back(Subject[Which]).Text =
        Subject[Subject.pairOrSelf(Which)].Text;
  if (!isSampled())
    return estimate(*Data, *Whole, Items).moveInto(Report.Found);

  if (llvm::Error E = estimate(*Data, *Whole, Items).moveInto(Report.Whole))
    return E;
  llvm::Expected<Measured> Sample = sampleOf(std::move(*Data), Common);
  if (!Sample)
    return Sample.takeError();
  return estimate(*Sample, *Whole, Items).moveInto(Report.Found);
}

llvm::Expected<ExitCode> EstimateCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = checkUsage())
    return E;
  With.How = MethodName == "collapsed" ? Method::Collapsed
             : MethodName == "weak"    ? Method::Weak
                                       : Method::Basic;
  EstimateReport Report = {MethodName, criterionNamed(CriterionName)->Name,
                           With};
  if (Kills.empty()) {
    if (llvm::Error E = estimateStore(Common, Report))
      return E;
  } else {
    if (llvm::Error E = estimateMatrix(Kills, With)
                            .moveInto(Report.Found.Each.emplace_back()))
      return E;
    Component &Statement = Report.Items.emplace_back();
    Statement.Id = Statement.Where.File = Kills;
  }
  Report.print(Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeEstimateCommand() {
  return std::make_unique<EstimateCommand>();
}

} // namespace fep
