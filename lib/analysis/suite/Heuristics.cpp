#include "analysis/suite/Heuristics.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

using llvm::BitVector;

namespace {

/// A suite on its way to being a cover.
class Growing {
public:
  explicit Growing(const Core &Problem)
      : Problem(Problem), Met(Problem.requirementsByTest()), Taken(Met.size()) {
    for (const BitVector &Requirements : Met)
      Gains.push_back(Requirements.count());
    for (const Requirement &R : Problem.Requirements) {
      Open.push_back(Lacks.size());
      Lacks.push_back(R.Hits);
      Sizes.push_back(R.Tests.count());
    }
    std::ranges::stable_sort(Open, {}, [&](unsigned I) { return Sizes[I]; });
  }

  bool isCover() const { return Open.empty(); }
  const BitVector &tests() const { return Taken; }

  void take(unsigned Test) {
    Taken.set(Test);
    forEachBit(Met[Test], [&](unsigned Index) {
      if (Lacks[Index] > 0 && --Lacks[Index] == 0)
        forEachBit(Problem.Requirements[Index].Tests,
                   [&](unsigned Other) { --Gains[Other]; });
    });
    llvm::erase_if(Open, [&](unsigned Index) { return Lacks[Index] == 0; });
  }

  unsigned next(Heuristic Rule) const {
    BitVector Rivals = Taken;
    Rivals.flip();
    if (Rule == Heuristic::Bottleneck)
      Rivals &= Problem.Requirements[Open.front()].Tests;
    if (Rule != Heuristic::Hgs)
      return best(Rivals, Gains).find_first();
    for (llvm::ArrayRef<unsigned> Rest = Open;
         !Rest.empty() && Rivals.count() > 1;) {
      const llvm::ArrayRef<unsigned> Alike = Rest.take_while(
          [&](unsigned Index) { return Sizes[Index] == Sizes[Rest.front()]; });
      std::vector<unsigned> Counts(Met.size());
      forEachBit(Rivals, [&](unsigned Test) {
        for (const unsigned Index : Alike)
          Counts[Test] += Met[Test][Index] ? 1 : 0;
      });
      Rivals = best(Rivals, Counts);
      Rest = Rest.drop_front(Alike.size());
    }
    return Rivals.find_first();
  }

private:
  /// Those of \p Rivals that have the highest of \p Counts for their cost.
  BitVector best(const BitVector &Rivals,
                 llvm::ArrayRef<unsigned> Counts) const {
    std::vector<unsigned> Best;
    double Most = 0;
    forEachBit(Rivals, [&](unsigned Test) {
      const double Worth =
          Counts[Test] == 0 ? 0 : Counts[Test] / Problem.Costs[Test];
      if (Worth > Most)
        Best.clear();
      if (Worth >= Most)
        Best.push_back(Test);
      Most = std::max(Most, Worth);
    });
    return bitsAt(Best, Rivals.size());
  }

  const Core &Problem;
  const std::vector<BitVector> Met;
  BitVector Taken;
  /// For each test, how many open requirements it meets.
  std::vector<unsigned> Gains;
  /// For each requirement, how many hits it still needs, and how many tests it
  /// has.
  std::vector<unsigned> Lacks, Sizes;
  /// The requirements that lack a hit, those with fewest tests first.
  std::vector<unsigned> Open;
};

} // namespace

BitVector coverBy(Heuristic Rule, const Core &Problem) {
  Growing Suite(Problem);
  while (!Suite.isCover())
    Suite.take(Suite.next(Rule));
  return Suite.tests();
}

} // namespace fep
