#include "analysis/suite/Selector.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Tournament.h"
#include <cmath>
#include <random>

namespace fep {

using llvm::BitVector;

namespace {

/// The faults that a suite is expected to miss, and that the pool would find.
class Risk {
public:
  Risk(llvm::ArrayRef<Requirement> Distinct, size_t Tests)
      : Met(rowsOf(Distinct, Tests)) {
    for (const Requirement &R : Distinct) {
      const unsigned Size = R.Tests.count();
      Faults.push_back({std::sqrt(R.Copies / static_cast<double>(Size)),
                        std::min(Size, MostHits)});
      Whole += Faults.back().Weight;
    }
  }

  /// For each test, the faults that it may find.
  llvm::ArrayRef<BitVector> rows() const { return Met; }

  void restart() {
    Live = Unmet = BitVector(Faults.size(), true);
    Stakes.clear();
    Left = 0;
    for (Fault &F : Faults) {
      F.Hits = 0;
      Stakes.push_back(F.Weight);
      Left += F.Weight * (1 - std::pow(Miss, F.MostHits));
    }
  }

  double gain(const BitVector &Row) const {
    double Sum = 0;
    forEachCommonBit(Row, Live, [&](unsigned Index) { Sum += Stakes[Index]; });
    return Sum * (1 - Miss);
  }

  void take(unsigned Test) {
    Left -= gain(Met[Test]);
    Unmet.reset(Met[Test]);
    forEachBit(Met[Test], [&](unsigned Index) {
      Stakes[Index] *= Miss;
      if (++Faults[Index].Hits == MostHits)
        Live.reset(Index);
    });
  }

  double leftBy(llvm::ArrayRef<unsigned> Suite) {
    restart();
    for (const unsigned Test : Suite)
      take(Test);
    return Left;
  }

  bool isSmall() const { return Left <= SmallShare * Whole; }
  bool meetsMore(const BitVector &Row) const { return Row.anyCommon(Unmet); }

private:
  /// The chance that a test which meets an item misses the fault behind it.
  static constexpr double Miss = 0.15;
  /// After this many tests meet an item, its remaining risk is not worth adding
  /// up.
  static constexpr unsigned MostHits = 6;
  static constexpr double SmallShare = 0.002;

  struct Fault {
    double Weight;
    unsigned MostHits;
    unsigned Hits = 0;
  };

  std::vector<Fault> Faults;
  std::vector<double> Stakes;
  std::vector<BitVector> Met;
  BitVector Live, Unmet;
  double Whole = 0, Left = 0;
};

} // namespace

/// Takes the tests of \p Order by what they gain for their \p Prices.
static std::vector<unsigned> fill(Risk &Open, const Candidates &Among,
                                  Room Limit, llvm::ArrayRef<unsigned> Order,
                                  llvm::ArrayRef<double> Prices) {
  const bool IsLimited = Limit.Tests || Limit.Cost;
  Open.restart();
  Tournament Best(Order, Open.rows(), Prices, [&](const BitVector &Row) {
    return IsLimited || !Open.isSmall() || Open.meetsMore(Row) ? Open.gain(Row)
                                                               : 0;
  });
  std::vector<unsigned> Suite, ByCost = Order;
  std::ranges::sort(ByCost, {}, [&](unsigned T) { return Among.Costs[T]; });
  double Cost = 0;
  const auto Take = [&](unsigned Test) {
    Suite.push_back(Test);
    Best.remove(Test);
    Cost += Among.Costs[Test];
    Open.take(Test);
  };
  const auto Next = [&]() -> std::optional<unsigned> {
    for (; Limit.Cost && !ByCost.empty() &&
           Cost + Among.Costs[ByCost.back()] > *Limit.Cost;
         ByCost.pop_back())
      Best.remove(ByCost.back());
    if (Suite.size() >= Limit.Tests.value_or(SIZE_MAX))
      return std::nullopt;
    if (const std::optional<unsigned> Test = Best.next(); Test || !IsLimited)
      return Test;
    // There is room to spare, so the tests that are left start afresh.
    Open.restart();
    Best.restart();
    return Best.next();
  };
  llvm::for_each(positionsOf(Among.given()), Take);
  while (const std::optional<unsigned> Test = Next())
    Take(*Test);
  return Suite;
}

static std::vector<unsigned> shuffled(const Candidates &Among, uint64_t Seed) {
  std::vector<unsigned> Order = positionsOf(Among.Tests);
  llvm::shuffle(Order.begin(), Order.end(), std::mt19937_64(Seed));
  return Order;
}

std::vector<std::vector<unsigned>>
selectWithEach(const Goals &From, const BitVector &Items,
               const Candidates &Among, size_t Tests,
               llvm::ArrayRef<uint64_t> Seeds) {
  Risk Open(distinctRequirements(From, Items, Among), Among.Tests.size());
  const std::vector Alike(Among.Tests.size(), 1.0);
  std::vector<std::vector<unsigned>> Suites;
  for (const uint64_t Seed : Seeds)
    Suites.push_back(fill(Open, Among, {Tests}, shuffled(Among, Seed), Alike));
  return Suites;
}

std::vector<unsigned> selectByKills(const Goals &From, const BitVector &Items,
                                    const Candidates &Among, Room Limit,
                                    uint64_t Seed) {
  Risk Open(distinctRequirements(From, Items, Among), Among.Tests.size());
  const std::vector<unsigned> Order = shuffled(Among, Seed);
  const std::vector Alike(Among.Tests.size(), 1.0);
  if (!Limit.Cost)
    return fill(Open, Among, Limit, Order, Limit.Tests ? Alike : Among.Costs);
  // Choosing by gain for cost can fill the room with cheap tests, and leave
  // none for a test that is worth far more. So also choose by gain alone.
  const std::vector Thrifty = fill(Open, Among, Limit, Order, Among.Costs);
  const std::vector Lavish = fill(Open, Among, Limit, Order, Alike);
  const double Left = Open.leftBy(Thrifty);
  return Open.leftBy(Lavish) < Left ? Lavish : Thrifty;
}

} // namespace fep
