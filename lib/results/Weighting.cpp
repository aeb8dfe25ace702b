#include "results/Weighting.h"

#include "exchange/MatrixInput.h"
#include "exchange/WeightTable.h"
#include "model/TestWeight.h"
#include "support/Error.h"
#include "support/Text.h"

namespace fep {

llvm::Expected<std::vector<double>>
weightsFrom(const std::string &Path, const std::string &Noun,
            llvm::ArrayRef<std::string> Names) {
  if (Path.empty())
    return std::vector<double>(Names.size(), 1);
  return readWeights(Path, Noun, Names);
}

static llvm::Expected<std::vector<double>>
weightsOfTests(const std::string &Source, llvm::ArrayRef<Test> Tests) {
  if (Source != WeightSources::OfPool)
    return weightsFrom(Source, "test", TestNames(Tests).all());
  if (llvm::none_of(Tests, weightInPool))
    return badInput("no test of this run has a weight",
                    {std::string("end lines of the pool with '") + WeightLabel +
                         " N', and repeat 'fep run'",
                     "or give --test-weights a file"});
  std::vector<double> Weights;
  for (const Test &T : Tests)
    if (const double Own = Weights.emplace_back(weightInPool(T).value_or(
            llvm::StringRef(T.Line).contains(WeightLabel) ? -1 : 1));
        !(Own >= 0 && Own <= MostWeight))
      return badInput("test " + printable(T.Name) + " has no valid weight",
                      {"give a number from 0 to 1e15, and repeat 'fep run'"});
  return Weights;
}

static llvm::Expected<std::vector<double>>
weightsOfMutants(const WeightSources &From, const ScoredRun &Data,
                 const Estimator &With) {
  const std::vector<Mutant> &Mutants = Data.subject().Mutants;
  std::vector<std::string> Ids, Operators;
  std::map<std::pair<std::optional<unsigned>, llvm::StringRef>, double> Sharers;
  for (const auto &[Index, M] : llvm::enumerate(Mutants)) {
    Ids.push_back(M.Id);
    Operators.push_back(M.Operator);
    Sharers[{M.Owner, M.Operator}] +=
        isCounted(Index, Data.Counts, With) ? 1 : 0;
  }
  auto Weights = weightsFrom(From.Mutants, "mutant", Ids);
  if (!Weights || From.Operators.empty())
    return Weights;
  // A file may also name an operator that has made no mutant here.
  llvm::append_range(Operators, Data.run().From.Operators);
  auto OfOperators =
      weightsFrom(From.Operators == WeightSources::Equal ? "" : From.Operators,
                  "operator", Operators);
  if (!OfOperators)
    return OfOperators;
  for (auto [Weight, M, Shared] : llvm::zip(*Weights, Mutants, *OfOperators))
    Weight *= Shared / std::max(1.0, Sharers.at({M.Owner, M.Operator}));
  return Weights;
}

llvm::Error applyWeights(const WeightSources &From, const ScoredRun &Data,
                         const llvm::BitVector &Tests, const Estimator &With,
                         llvm::MutableArrayRef<Estimate> Estimates) {
  auto OfTests = weightsOfTests(From.Tests, Data.run().Tests);
  if (!OfTests)
    return OfTests.takeError();
  auto OfMutants = weightsOfMutants(From, Data, With);
  if (!OfMutants)
    return OfMutants.takeError();
  WeightedTally Counts(Data.run(), Tests);
  if (llvm::Error E =
          Data.Store->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Counts.add(Test, Row, (*OfTests)[Test]);
          }))
    return E;
  for (auto [Own, Owned] :
       llvm::zip_equal(Estimates, mutantsByOwner(Data.subject()))) {
    std::vector<WeightedTrials> Found;
    std::vector<double> Weights;
    for (const size_t Mutant : Owned)
      if (isCounted(Mutant, Data.Counts, With)) {
        Found.push_back(Counts.trials(Mutant));
        Weights.push_back((*OfMutants)[Mutant]);
      }
    if (Own.Fep)
      reweigh(Own, Found, Weights, With);
  }
  return llvm::Error::success();
}

} // namespace fep
