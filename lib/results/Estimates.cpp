#include "results/Estimates.h"

#include "analysis/adequacy/FlowEstimates.h"
#include "exchange/MatrixInput.h"
#include "model/Imports.h"
#include "model/Perturbation.h"
#include "results/OpenStore.h"
#include "results/Prerequisites.h"
#include "results/ScoredRun.h"
#include "store/Narrowing.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

static EstimateResult emptyResult(const EstimateRequest &Asked) {
  Estimator With = Asked.With;
  With.How = methodNamed(Asked.MethodName);
  return {Asked.MethodName, criterionNamed(Asked.CriterionName)->Name, With,
          Asked.Weights.any(), Asked.ShowsRange || With.How == Method::Mixture};
}

/// A test executes the statement unless its whole row is `X`, or empty.
static llvm::Expected<Estimate> estimateMatrix(const std::string &Path,
                                               const WeightSources &From,
                                               const Estimator &With) {
  std::vector<std::string> Names;
  std::vector<std::vector<Verdict>> Rows;
  std::vector<Trials> Mutants;
  CountsByTest ByTest;
  unsigned Tests = 0;
  const auto OnRow = [&](FileLine At, llvm::StringRef Name,
                         llvm::ArrayRef<Verdict> Row) -> llvm::Error {
    Mutants.resize(Row.size());
    Names.push_back(Name.str());
    Rows.emplace_back();
    if (llvm::none_of(Row, isExecuted))
      return llvm::Error::success();
    if (llvm::is_contained(Row, Verdict::NotRun))
      return At.error("this row has an empty cell, which would bias FEP",
                      "give a matrix in which every mutant was run");
    if (From.any())
      Rows.back() = Row;
    ++Tests;
    ByTest.Kills.add(static_cast<double>(llvm::count_if(Row, isKill)));
    for (const auto &[M, Cell] : llvm::zip(Mutants, Row))
      M = {M.Kills + (isKill(Cell) ? 1 : 0), Tests};
    return llvm::Error::success();
  };
  auto Columns = readMatrix(Path, OnRow);
  if (!Columns)
    return Columns.takeError();
  if (Mutants.empty())
    return badInput(fmt::format("'{}' has no mutants", Path),
                    {"give each mutant a column after 'test'"});
  Estimate Found = estimate(Mutants, Tests, With, {&ByTest});
  if (!From.any() || !Found.Fep)
    return Found;
  auto OfTests = weightsFrom(From.Tests, "test", Names);
  if (!OfTests)
    return OfTests.takeError();
  auto OfMutants = weightsFrom(From.Mutants, "mutant", *Columns);
  if (!OfMutants)
    return OfMutants.takeError();
  std::vector<WeightedTrials> Weighted(Mutants.size());
  for (const auto &[Row, Weight] : llvm::zip_equal(Rows, *OfTests))
    for (auto [M, Cell] : llvm::zip(Weighted, Row))
      M.add(Cell, Weight);
  reweigh(Found, Weighted, *OfMutants, With);
  return Found;
}

llvm::Expected<EstimateResult> estimateKillMatrix(const EstimateRequest &Asked,
                                                  const std::string &Path) {
  EstimateResult Result = emptyResult(Asked);
  if (llvm::Error E = estimateMatrix(Path, Asked.Weights, Result.With)
                          .moveInto(Result.Found.Each.emplace_back()))
    return E;
  Component &Statement = Result.Items.emplace_back();
  Statement.Id = Statement.Where.File = Path;
  return Result;
}

static llvm::Error requireEstimable(const EstimateRequest &Asked,
                                    const Results &Run) {
  if (llvm::Error E = requireMutants(Run))
    return E;
  if (Run.From.StopsAtFirstKill)
    return badInput("results from --first-kill would bias every FEP",
                    {"repeat 'fep run' without it"});
  if (Asked.needsInfections() && hasOnlyMatrices(Run))
    return badInput(fmt::format("--method {} needs infections, and imported "
                                "matrices have only kills",
                                Asked.MethodName),
                    {"use the store that 'fep run' made, or its bundle"});
  const size_t Perturbations =
      llvm::count_if(Run.Subject.Mutants, isPerturbation);
  const char *Remedy = "repeat 'fep run' with --operators default,perturb, or "
                       "with another list that has both";
  if (Asked.isPie() && Perturbations == 0)
    return badInput("--method pie needs perturbations beside the mutants, and "
                    "these results have none",
                    {Remedy});
  if (Perturbations > 0 && Perturbations == Run.Subject.Mutants.size())
    return badInput("these results have perturbations, and no mutants",
                    {Remedy});
  return requireCoverage(Run, *criterionNamed(Asked.CriterionName));
}

/// The tests of the suite that take part, and were not generated.
static llvm::BitVector countedTests(const ScoredRun &Data) {
  llvm::BitVector Tests = Data.Chosen;
  for (const unsigned Test : Data.Chosen.set_bits())
    Tests[Test] =
        Data.run().takesPart(Test) && !Data.run().Tests[Test].isGenerated();
  return Tests;
}

/// \p Whole is the store that \p Data is from, with its perturbations.
static llvm::Error addPies(const ScoredRun &Data, StoreReader &Whole,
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

static llvm::Expected<Estimated>
estimateItems(const EstimateRequest &Asked, const Estimator &With,
              const ScoredRun &Data, StoreReader &Whole,
              llvm::ArrayRef<ComponentRef> Items) {
  Estimated Found = {Data.Counts.tests(), Data.subject().Mutants.size()};
  if (Asked.isPie()) {
    if (llvm::Error E = addPies(Data, Whole, With, Found))
      return E;
  } else if (Asked.isOfStatements()) {
    Found.Each = estimateStatements(Data.subject(), Data.Counts, With);
    if (Asked.Weights.any())
      if (llvm::Error E = applyWeights(Asked.Weights, Data, countedTests(Data),
                                       With, Found.Each))
        return E;
  } else {
    const llvm::BitVector Tests = countedTests(Data);
    FlowEstimates Flows(Data.run(), Items, Tests);
    if (llvm::Error E = Data.Store->forEachRow(
            [&](size_t Test, llvm::ArrayRef<Verdict> Row) {
              Flows.add(Test, Row);
            }))
      return E;
    Found.Each = Flows.estimates(Data.Counts, With);
  }
  return Found;
}

static llvm::Expected<ScoredRun> sampleOf(const EstimateRequest &Asked,
                                          ScoredRun Data, uint64_t Seed) {
  llvm::BitVector Tests = countedTests(Data);
  if (Asked.TestSample)
    Tests = sampleTests(Data.run().Tests, Tests, *Asked.TestSample, Seed);
  const llvm::BitVector Mutants = sampleMutants(
      Data.subject().Mutants, Asked.MutantSample, Asked.PerStatement, Seed);
  return ScoredRun::of(sampled(std::move(Data.Store), Mutants,
                               Asked.PerStatement > 0 ? Exclusion::PerStatement
                                                      : Exclusion::Sample,
                               Tests),
                       Data.Folder);
}

llvm::Expected<EstimateResult> estimateStore(const EstimateRequest &Asked,
                                             const std::string &Store,
                                             uint64_t Seed) {
  EstimateResult Result = emptyResult(Asked);
  std::shared_ptr<StoreReader> Whole;
  if (llvm::Error E = openWholeStore(Store).moveInto(Whole))
    return E;
  if (llvm::Error E = requireEstimable(Asked, Whole->results()))
    return E;
  Result.Complete = Whole->results().Complete;
  if (Asked.CountsGenerated)
    Whole = withoutLabels(Whole);
  llvm::Expected<ScoredRun> Data =
      ScoredRun::of(withoutPerturbations(Whole), Store, Asked.Suite);
  if (!Data)
    return Data.takeError();

  const Program &Subject = Whole->results().Subject;
  std::vector<ComponentRef> Items =
      Subject.components(ComponentKind::Statement);
  if (!Asked.isOfStatements()) {
    const Criterion &Wanted = *criterionNamed(Asked.CriterionName);
    warnOfLimit(Wanted, notMeasured(Subject, Wanted));
    Items = Data->requirements(Wanted);
    llvm::erase_if(Items,
                   [&](ComponentRef R) { return Data->Excluded.contains(R); });
  }
  for (const ComponentRef Which : Items)
    Result.Items.emplace_back(Subject[Which]).Text =
        Subject[Subject.pairOrSelf(Which)].Text;
  if (Asked.isSampled()) {
    if (llvm::Error E = estimateItems(Asked, Result.With, *Data, *Whole, Items)
                            .moveInto(Result.Whole))
      return E;
    Data = sampleOf(Asked, std::move(*Data), Seed);
    if (!Data)
      return Data.takeError();
  }
  if (llvm::Error E = estimateItems(Asked, Result.With, *Data, *Whole, Items)
                          .moveInto(Result.Found))
    return E;
  return Result;
}

} // namespace fep
