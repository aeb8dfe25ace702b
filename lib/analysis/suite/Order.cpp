#include "analysis/suite/Order.h"

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Tournament.h"
#include <map>

namespace fep {

using llvm::BitVector;

namespace {

class SetAward final : public Award {
public:
  SetAward(llvm::ArrayRef<Requirement> Requirements, size_t Tests) {
    std::vector<const BitVector *> Sets;
    for (const Requirement &R : Requirements)
      Sets.insert(Sets.end(), R.Copies, &R.Tests);
    Met = transpose(Sets.size(), Tests,
                    [&](size_t Row) -> auto & { return *Sets[Row]; });
    Open.resize(Sets.size(), true);
  }

  llvm::ArrayRef<BitVector> rows() const override { return Met; }
  double gain(const BitVector &Row) const override {
    return countCommon(Row, Open);
  }
  void take(unsigned Test) override { Open.reset(Met[Test]); }
  void restart() override { Open.set(); }

private:
  std::vector<BitVector> Met;
  BitVector Open;
};

/// A statement has a *level* for each share of its mutants that some test
/// kills. A test's row has the levels that it reaches or exceeds, so a union of
/// rows has the highest share in each statement.
class ExposureAward final : public Award {
public:
  ExposureAward(const Program &Subject, const Goals &From,
                const Candidates &Among) {
    std::vector<BitVector> Reaching;
    for (const std::vector<size_t> &Mutants : mutantsByOwner(Subject)) {
      std::vector<unsigned> Kills(Among.Tests.size());
      for (const size_t Mutant : Mutants)
        forEachBit(Among.among(From.Items[Mutant].Tests),
                   [&](unsigned Test) { ++Kills[Test]; });
      addStatement(Kills, Mutants.size(), Reaching);
    }
    Reached = transpose(Reaching, Among.Tests.size());
    Live.resize(Levels.size(), true);
  }

  llvm::ArrayRef<BitVector> rows() const override { return Reached; }

  double gain(const BitVector &Row) const override {
    double Sum = 0;
    forEachShare(Row, [&](const Level &Own) {
      Sum += Missed[Own.Statement] * Own.Killed;
    });
    return Sum;
  }

  void take(unsigned Test) override {
    // Round a tiny chance to 0. Otherwise rounding errors would decide the
    // order of all the later tests.
    constexpr double Negligible = 1e-9;
    forEachShare(Reached[Test], [&](const Level &Own) {
      if ((Missed[Own.Statement] *= 1 - Own.Killed) < Negligible)
        Live.reset(Starts[Own.Statement], Starts[Own.Statement + 1]);
    });
  }

  void restart() override {
    std::ranges::fill(Missed, 1);
    Live.set();
  }

private:
  struct Level {
    unsigned Statement;
    float Killed;
  };

  /// Adds to \p Reaching the tests of each new level.
  void addStatement(llvm::ArrayRef<unsigned> Kills, size_t Mutants,
                    std::vector<BitVector> &Reaching) {
    std::map<unsigned, std::vector<unsigned>> ByKills;
    for (const auto [Test, Count] : llvm::enumerate(Kills))
      if (Count > 0)
        ByKills[Count].push_back(Test);
    const auto Statement = static_cast<unsigned>(Missed.size());
    // A first level that no test reaches parts the statement from the last.
    Levels.push_back({Statement, 1});
    Reaching.emplace_back(Kills.size());
    for (const auto &[Count, Tests] : llvm::reverse(ByKills)) {
      Levels.push_back(
          {Statement, static_cast<float>(Count) / static_cast<float>(Mutants)});
      Reaching.push_back(bitsAt(Tests, Kills.size()) |= Reaching.back());
    }
    Starts.push_back(Levels.size());
    Missed.push_back(1);
  }

  /// Visits the highest level of \p Row in each live statement.
  void forEachShare(const BitVector &Row, auto Visit) const {
    constexpr unsigned WordBits = 64;
    const Level *First = Levels.data();
    uint64_t Carry = 0;
    for (const auto [Word, IsLive] : llvm::zip(Row.getData(), Live.getData())) {
      for (uint64_t Highest = Word & ~(Word << 1 | Carry) & IsLive;
           Highest != 0; Highest &= Highest - 1)
        Visit(First[std::countr_zero(Highest)]);
      Carry = Word >> (WordBits - 1);
      First += WordBits;
    }
  }

  /// By statement, and then from the highest share down.
  std::vector<Level> Levels;
  /// For each statement, the index of its first level; and then their number.
  std::vector<unsigned> Starts = {0};
  std::vector<BitVector> Reached;
  /// For each statement, the chance that the taken tests miss a fault in it.
  std::vector<double> Missed;
  /// The levels of the statements for which that chance still counts.
  BitVector Live;
};

} // namespace

std::unique_ptr<Award> setAward(llvm::ArrayRef<Requirement> Requirements,
                                size_t Tests) {
  return std::make_unique<SetAward>(Requirements, Tests);
}

std::unique_ptr<Award> exposureAward(const Program &Subject, const Goals &From,
                                     const Candidates &Among) {
  return std::make_unique<ExposureAward>(Subject, From, Among);
}

/// Appends the tests \p Left, which are those of \p Best.
static void extend(std::vector<unsigned> &Order, BitVector Left,
                   Tournament &Best, Award &Worth, Strategy How) {
  for (bool IsFresh = Order.empty(); Left.any(); IsFresh = true) {
    if (IsFresh) {
      Worth.restart();
      Best.restart();
    }
    const size_t Before = Order.size();
    while (const std::optional<unsigned> Test = Best.next()) {
      Order.push_back(*Test);
      Left.reset(*Test);
      if (How == Strategy::Additional)
        Worth.take(*Test);
    }
    if (IsFresh && Order.size() == Before)
      break;
  }
  llvm::append_range(Order, positionsOf(Left));
}

std::vector<unsigned> prioritize(Award &Worth, Strategy How,
                                 const Candidates &Among,
                                 const BitVector &First) {
  const auto TournamentOf = [&](const BitVector &Tests) {
    return Tournament(positionsOf(Tests), Worth.rows(), Among.Costs,
                      [&](const BitVector &Row) { return Worth.gain(Row); });
  };
  BitVector Rest = Among.Tests;
  Rest.reset(First);
  Worth.restart();
  Tournament OfFirst = TournamentOf(First), OfRest = TournamentOf(Rest);
  std::vector<unsigned> Order;
  extend(Order, First, OfFirst, Worth, How);
  extend(Order, Rest, OfRest, Worth, How);
  return Order;
}

std::optional<double> apfd(llvm::ArrayRef<unsigned> Order,
                           llvm::ArrayRef<double> Costs, const Goals &From,
                           const Goal &Wanted) {
  // A test finds its faults when it is half done.
  std::vector<double> Moments;
  double Whole = 0;
  for (const unsigned Test : Order) {
    Moments.push_back(Whole + Costs[Test] / 2);
    Whole += Costs[Test];
  }
  const BitVector Ordered = bitsAt(Order, Costs.size());
  double Sum = 0, Found = 0;
  for (const unsigned Index : Wanted.Items)
    if (const BitVector &Tests = From.Items[Index].Tests;
        Tests.anyCommon(Ordered)) {
      const unsigned *Finder =
          llvm::find_if(Order, [&](unsigned Test) { return Tests[Test]; });
      Sum += Whole - Moments[Finder - Order.begin()];
      ++Found;
    }
  if (Whole * Found == 0)
    return std::nullopt;
  return 100 * Sum / (Whole * Found);
}

} // namespace fep
