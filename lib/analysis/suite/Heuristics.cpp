#include "analysis/suite/Heuristics.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Greedy.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep {

using llvm::BitVector;

namespace {

/// A suite on its way to being a cover.
///
/// A requirement may need thousands of hits. So each rule ranks the tests once,
/// and again only after a requirement has been met.
class Growing {
public:
  Growing(const Core &Problem, Heuristic Rule)
      : Problem(Problem), Rule(Rule), Met(Problem.requirementsByTest()),
        Taken(Met.size()), Gains(Met.size()) {
    for (const Requirement &R : Problem.Requirements) {
      forEachBit(R.Tests, [&](unsigned Test) { Gains[Test] += R.Copies; });
      Open.push_back(Lacks.size());
      Lacks.push_back(R.Hits);
      Sizes.push_back(R.Tests.count());
    }
    std::ranges::stable_sort(Open, {}, [&](unsigned I) { return Sizes[I]; });
  }

  BitVector complete() {
    while (!Open.empty())
      take(Rule == Heuristic::Hgs ? nextByHgs() : nextByGain());
    return Taken;
  }

private:
  /// Tests that are equal on the first `Compared` of the open requirements.
  struct Tie {
    /// The first test comes last.
    std::vector<unsigned> Tests;
    size_t Compared = 0;
  };

  void take(unsigned Test) {
    Taken.set(Test);
    bool HasClosed = false;
    forEachBit(Met[Test], [&](unsigned Index) {
      if (Lacks[Index] == 0 || --Lacks[Index] > 0)
        return;
      HasClosed = true;
      const Requirement &R = Problem.Requirements[Index];
      forEachBit(R.Tests, [&](unsigned Other) { Gains[Other] -= R.Copies; });
    });
    if (!HasClosed)
      return;
    if (Rule == Heuristic::Bottleneck && Lacks[Open.front()] == 0)
      ByGain.reset();
    Ties.clear();
    llvm::erase_if(Open, [&](unsigned Index) { return Lacks[Index] == 0; });
  }

  std::vector<unsigned> rivals() const {
    BitVector Rivals = Rule == Heuristic::Bottleneck
                           ? Problem.Requirements[Open.front()].Tests
                           : BitVector(Met.size(), true);
    return positionsOf(Rivals.reset(Taken));
  }

  unsigned nextByGain() {
    if (!ByGain)
      ByGain.emplace(rivals(), Problem.Costs,
                     [this](unsigned Test) { return Gains[Test]; });
    // An open requirement has enough tests left, and each of them gains.
    return ByGain->next().value_or(0);
  }

  unsigned nextByHgs() {
    if (Ties.empty())
      std::ranges::reverse(Ties.emplace_back(Tie{rivals()}).Tests);
    while (Ties.back().Tests.size() > 1 && Ties.back().Compared < Open.size())
      breakTie(Ties.pop_back_val());
    const unsigned Test = Ties.back().Tests.back();
    Ties.back().Tests.pop_back();
    if (Ties.back().Tests.empty())
      Ties.pop_back();
    return Test;
  }

  /// Compares the tests of \p Tied on the next open requirements that have one
  /// size.
  void breakTie(const Tie &Tied) {
    const auto Rest = llvm::ArrayRef(Open).drop_front(Tied.Compared);
    const llvm::ArrayRef<unsigned> Alike = Rest.take_while(
        [&](unsigned Index) { return Sizes[Index] == Sizes[Rest.front()]; });
    std::map<double, std::vector<unsigned>> ByWorth;
    for (const unsigned Test : Tied.Tests) {
      unsigned Count = 0;
      for (const unsigned Index : Alike)
        if (const Requirement &R = Problem.Requirements[Index]; R.Tests[Test])
          Count += R.Copies;
      ByWorth[Count == 0 ? 0 : Count / Problem.Costs[Test]].push_back(Test);
    }
    for (std::vector<unsigned> &Tests : llvm::make_second_range(ByWorth))
      Ties.push_back({std::move(Tests), Tied.Compared + Alike.size()});
  }

  const Core &Problem;
  const Heuristic Rule;
  const std::vector<BitVector> Met;
  BitVector Taken;
  /// For each test, how many open requirements it meets.
  std::vector<unsigned> Gains;
  /// For each requirement, how many hits it still needs, and how many tests it
  /// has.
  std::vector<unsigned> Lacks, Sizes;
  /// The requirements that lack a hit, those with fewest tests first.
  std::vector<unsigned> Open;
  /// The ranking of the rules that go by `Gains`.
  std::optional<Greedy> ByGain;
  /// The ranking of `Hgs`, with the best tests last.
  llvm::SmallVector<Tie> Ties;
};

} // namespace

BitVector coverBy(Heuristic Rule, const Core &Problem) {
  return Growing(Problem, Rule).complete();
}

} // namespace fep
