#include "Trials.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Fepc.h"
#include "analysis/suite/Selector.h"
#include "results/StoreGoals.h"
#include "store/Narrowing.h"
#include "support/Error.h"
#include "llvm/ADT/MapVector.h"
#include <cmath>

namespace fep {
namespace {

using llvm::BitVector;

constexpr Fraction Confidences[] = {{1, 10}, {4, 10},   {6, 10},    {8, 10},
                                    {9, 10}, {95, 100}, {995, 1000}};

class SuiteTrials {
public:
  SuiteTrials(const Results &Run, Goals Known)
      : Run(Run), Known(std::move(Known)), Among(candidatesOf(Run)) {}

  llvm::Error minimize() {
    Demands Asked;
    Asked.add(Known, Known.itemsOf(usualGoals(Run)), Among, 1);
    llvm::Expected<Cover> Best = minimumCover(
        Among.problem(std::move(Asked.Requirements)), DefaultSolverSeconds);
    if (Best)
      score("minimize", Best->Tests);
    return Best.takeError();
  }

  /// The ASC suite and the selector's have the same size, which is at least
  /// that of the ASC suite's base.
  void compare(const Tally &Counts, llvm::ArrayRef<size_t> Sizes,
               uint64_t Seed) {
    const BitVector Items = Known.itemsOf(selectorsGoals(Run));
    score("select", selectByKills(Known, Items, Among, {}, Seed));
    std::mt19937_64 Random(Seed);
    std::vector<size_t> Used;
    for (size_t Level = 0;
         Level < (Sizes.empty() ? std::size(Confidences) : Sizes.size());
         ++Level) {
      const Estimator With = {Method::Basic,
                              Confidences[Sizes.empty() ? Level : 0]};
      const std::vector<Requirement> Hits =
          hitDemands(Run.Subject, Counts, With, Known, Among, {}).Requirements;
      const size_t Size =
          Sizes.empty() ? score("fepc", randomFepcSuite(Hits, Among, Random))
                        : Sizes[Level];
      const Draws From(Hits, Among);
      Used.push_back(
          score("asc", From.growToSize(From.base(Random), Size, Random)));
    }
    // A smaller suite of the selector's is the start of a larger one.
    const std::vector<unsigned> Order = selectByKills(
        Known, Items, Among, {.Tests = *llvm::max_element(Used)}, Seed);
    for (const size_t Size : Used)
      score("select-sized", llvm::ArrayRef(Order).take_front(Size));
  }

  Table figures() const {
    const auto Hundredths = [](double N) { return std::round(N * 100) / 100; };
    const auto All = static_cast<double>(faultsOf(Among.Tests));
    Table Figures({"suite", "tests", "faults", "faults_percent"});
    Figures.add({"pool", Among.Tests.count(), All, 100});
    for (const auto &[Name, S] : Sums)
      Figures.add({Name, Hundredths(S.Tests / S.Suites),
                   Hundredths(S.Faults / S.Suites),
                   Hundredths(100 * S.Faults / S.Suites / All)});
    return Figures;
  }

private:
  size_t faultsOf(const BitVector &Suite) const {
    return Known.keptBy(*Known.named(FaultGoal), Suite, Among.Tests).Covered;
  }

  /// Returns the suite's size.
  size_t score(llvm::StringRef Name, llvm::ArrayRef<unsigned> Suite) {
    Sum &S = Sums[Name];
    ++S.Suites;
    S.Tests += static_cast<double>(Suite.size());
    S.Faults += static_cast<double>(faultsOf(bitsAt(Suite, Run.Tests.size())));
    return Suite.size();
  }

  struct Sum {
    double Suites = 0, Tests = 0, Faults = 0;
  };

  const Results &Run;
  const Goals Known;
  const Candidates Among;
  llvm::MapVector<llvm::StringRef, Sum> Sums;
};

} // namespace

llvm::Expected<Table> trySuites(const std::string &Store,
                                llvm::ArrayRef<size_t> Sizes, unsigned Seeds) {
  auto Whole = StoreReader::open(Store);
  if (!Whole)
    return Whole.takeError();
  const auto Reader = withoutPerturbations(std::move(*Whole));
  const Results &Run = Reader->results();
  if (!Run.Complete || Run.hasOnlyHistories() ||
      llvm::none_of(Run.Faults, [](const Fault &F) { return F.Tests.any(); }))
    return badInput("'" + Store + "' lacks a full matrix or a revealed fault",
                    {"make them with 'fep run' and 'fep faults'"});
  Tally Counts(Run);
  if (llvm::Error E =
          Reader->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Counts.add(Run.Histories[Test], Row);
          }))
    return E;
  llvm::Expected<Goals> Known = goalsOf(*Reader, Infeasibles(Run, {}));
  if (!Known)
    return Known.takeError();

  SuiteTrials Tried(Run, std::move(*Known));
  if (llvm::Error E = Tried.minimize())
    return E;
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed)
    Tried.compare(Counts, Sizes, Seed);
  return Tried.figures();
}

} // namespace fep
