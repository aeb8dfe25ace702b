#include "analysis/suite/Order.h"

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Greedy.h"

namespace fep {

using llvm::BitVector;

namespace {

class SetAward final : public Award {
public:
  SetAward(llvm::ArrayRef<BitVector> Sets, size_t Tests)
      : Met(transpose(Sets, Tests)), Open(Sets.size(), true) {}

  double gain(unsigned Test) override { return countCommon(Met[Test], Open); }
  void take(unsigned Test) override { Open.reset(Met[Test]); }
  void restart() override { Open.set(); }

private:
  std::vector<BitVector> Met;
  BitVector Open;
};

class ExposureAward final : public Award {
public:
  ExposureAward(const Program &Subject, const Goals &From,
                const Candidates &Among)
      : Shares(Among.Tests.size()), Live(Shares.size()) {
    for (const std::vector<size_t> &Mutants : mutantsByOwner(Subject)) {
      std::vector<unsigned> Kills(Shares.size());
      for (const size_t Mutant : Mutants)
        forEachBit(Among.among(From.Items[Mutant].Tests),
                   [&](unsigned Test) { ++Kills[Test]; });
      for (const auto [Test, Count] : llvm::enumerate(Kills))
        if (Count > 0)
          Shares[Test].push_back(
              {static_cast<unsigned>(Missed.size()),
               static_cast<float>(Count) / static_cast<float>(Mutants.size())});
      Missed.push_back(1);
    }
    restart();
  }

  double gain(unsigned Test) override {
    double Sum = 0;
    std::vector<Share> &Own = Shares[Test];
    for (size_t I = 0; I < Live[Test];)
      if (Missed[Own[I].Statement] == 0) {
        std::swap(Own[I], Own[--Live[Test]]);
      } else {
        Sum += Missed[Own[I].Statement] * Own[I].Killed;
        ++I;
      }
    return Sum;
  }

  void take(unsigned Test) override {
    // Round a tiny chance to 0. Otherwise rounding errors would decide the
    // order of all the later tests.
    constexpr double Negligible = 1e-9;
    for (const auto [Statement, Killed] : Shares[Test])
      if ((Missed[Statement] *= 1 - Killed) < Negligible)
        Missed[Statement] = 0;
  }

  void restart() override {
    std::ranges::fill(Missed, 1);
    llvm::transform(Shares, Live.begin(), std::ranges::size);
  }

private:
  struct Share {
    unsigned Statement;
    float Killed;
  };

  std::vector<std::vector<Share>> Shares;
  /// For each test, how many of its `Shares` can still gain something. Those
  /// come first.
  std::vector<size_t> Live;
  std::vector<double> Missed;
};

} // namespace

std::unique_ptr<Award> setAward(llvm::ArrayRef<BitVector> Sets, size_t Tests) {
  return std::make_unique<SetAward>(Sets, Tests);
}

std::unique_ptr<Award> exposureAward(const Program &Subject, const Goals &From,
                                     const Candidates &Among) {
  return std::make_unique<ExposureAward>(Subject, From, Among);
}

static void extend(std::vector<unsigned> &Order, BitVector Left, Award &Worth,
                   Strategy How, llvm::ArrayRef<double> Costs) {
  for (bool IsFresh = Order.empty(); Left.any(); IsFresh = true) {
    if (IsFresh)
      Worth.restart();
    const size_t Before = Order.size();
    Greedy Best(positionsOf(Left), Costs,
                [&](unsigned Test) { return Worth.gain(Test); });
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
  std::vector<unsigned> Order;
  extend(Order, First, Worth, How, Among.Costs);
  BitVector Rest = Among.Tests;
  extend(Order, Rest.reset(First), Worth, How, Among.Costs);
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
