#include "analysis/suite/Reduce.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <tuple>

namespace fep {

using llvm::BitVector;

std::vector<BitVector> Core::requirementsByTest() const {
  return rowsOf(Requirements, Costs.size());
}

double Core::costOf(const BitVector &Tests) const {
  double Cost = 0;
  for (const unsigned Test : Tests.set_bits())
    Cost += Costs[Test];
  return Cost;
}

bool Core::isCoveredBy(const BitVector &Tests) const {
  return llvm::all_of(Requirements, [&](const Requirement &R) {
    return countCommon(R.Tests, Tests) >= R.Hits;
  });
}

/// The numbers below \p Count, by ascending \p KeyOf and then by themselves.
static std::vector<unsigned> orderBy(size_t Count, auto KeyOf) {
  std::vector<std::pair<decltype(KeyOf(0U)), unsigned>> Keyed;
  for (const unsigned Index : llvm::seq<unsigned>(Count))
    Keyed.emplace_back(KeyOf(Index), Index);
  llvm::sort(Keyed);
  const auto Order = llvm::make_second_range(Keyed);
  return {Order.begin(), Order.end()};
}

/// Puts \p Tests in the suite, and drops the requirements that are then met.
static void take(Core &Left, const BitVector &Tests) {
  for (const unsigned Test : Tests.set_bits())
    Left.Taken.push_back(Left.Origins[Test]);
  for (Requirement &R : Left.Requirements) {
    const unsigned Before = R.Tests.count();
    const unsigned After = R.Tests.reset(Tests).count();
    R.Hits = std::min(R.Hits - std::min(R.Hits, Before - After), After);
  }
  llvm::erase_if(Left.Requirements,
                 [](const Requirement &R) { return R.Hits == 0; });
}

static BitVector essentialTests(const Core &Left) {
  BitVector Essential(Left.Costs.size());
  for (const Requirement &R : Left.Requirements)
    if (R.Tests.count() == R.Hits)
      Essential |= R.Tests;
  return Essential;
}

void dropImpliedRequirements(Core &Left) {
  std::vector<Requirement> &All = Left.Requirements;
  std::vector<Requirement> Kept;
  std::vector<unsigned> FirstTests;
  for (const unsigned Index : orderBy(All.size(), [&](unsigned I) {
         return std::pair(All[I].Tests.count(), -int64_t{All[I].Hits});
       })) {
    Requirement &R = All[Index];
    if (llvm::any_of(llvm::seq(Kept.size()), [&](size_t K) {
          // One test of the subset spares most of the scans.
          return R.Tests[FirstTests[K]] && Kept[K].Hits >= R.Hits &&
                 !Kept[K].Tests.test(R.Tests);
        }))
      continue;
    FirstTests.push_back(R.Tests.find_first());
    Kept.push_back({std::move(R.Tests), R.Hits});
  }
  All = std::move(Kept);
}

namespace {

/// Tests that may replace others. They are kept in blocks, so that one word
/// says which tests of a block meet a requirement.
class Replacements {
public:
  explicit Replacements(const Core &Left) : Left(Left) {}

  void add(unsigned Test, llvm::ArrayRef<unsigned> Met) {
    if (Tests.size() % BlockSize == 0)
      Blocks.emplace_back(Left.Requirements.size());
    for (const unsigned Index : Met)
      Blocks.back()[Index] |= uint64_t{1} << Tests.size() % BlockSize;
    Tests.push_back(Test);
  }

  /// Whether \p Wanted of the tests meet all of \p Met, and cost at most \p
  /// Cost.
  bool has(unsigned Wanted, llvm::ArrayRef<unsigned> Met, double Cost) const {
    for (size_t Block = 0; Block < Blocks.size() && Wanted > 0; ++Block)
      for (uint64_t Word = meetingAll(Blocks[Block], Met);
           Word != 0 && Wanted > 0; Word &= Word - 1)
        if (Left.Costs[Tests[Block * BlockSize + std::countr_zero(Word)]] <=
            Cost)
          --Wanted;
    return Wanted == 0;
  }

  std::vector<unsigned> Tests;

private:
  static constexpr size_t BlockSize = 64;

  static uint64_t meetingAll(llvm::ArrayRef<uint64_t> Block,
                             llvm::ArrayRef<unsigned> Met) {
    uint64_t Word = UINT64_MAX;
    for (const unsigned Index : Met)
      if ((Word &= Block[Index]) == 0)
        break;
    return Word;
  }

  const Core &Left;
  std::vector<std::vector<uint64_t>> Blocks;
};

} // namespace

/// The tests that must stay. A test can be replaced by another that costs no
/// more and meets all that it meets. It can go if it has at least as many
/// replacements as any of its requirements needs hits.
static std::vector<unsigned> irreplaceableTests(const Core &Left,
                                                llvm::ArrayRef<BitVector> Met) {
  Replacements Kept(Left);
  for (const unsigned Test : orderBy(Met.size(), [&](unsigned T) {
         return std::pair(-int64_t{Met[T].count()}, Left.Costs[T]);
       })) {
    const std::vector<unsigned> Own = positionsOf(Met[Test]);
    unsigned Wanted = 0;
    for (const unsigned Index : Own)
      Wanted = std::max(Wanted, Left.Requirements[Index].Hits);
    if (!Kept.has(Wanted, Own, Left.Costs[Test]))
      Kept.add(Test, Own);
  }
  llvm::sort(Kept.Tests);
  return std::move(Kept.Tests);
}

static void dropReplaceableTests(Core &Left) {
  const std::vector<BitVector> Met = Left.requirementsByTest();
  const std::vector<unsigned> Kept = irreplaceableTests(Left, Met);
  for (auto [R, Tests] : llvm::zip_equal(
           Left.Requirements,
           transpose(Kept.size(), Left.Requirements.size(),
                     [&](size_t New) -> auto & { return Met[Kept[New]]; })))
    R.Tests = std::move(Tests);
  for (const auto &[New, Old] : llvm::enumerate(Kept)) {
    Left.Costs[New] = Left.Costs[Old];
    Left.Origins[New] = Left.Origins[Old];
  }
  Left.Costs.resize(Kept.size());
  Left.Origins.resize(Kept.size());
}

Core takeGiven(CoverProblem Problem) {
  Core Left = {
      std::move(Problem.Costs), std::move(Problem.Requirements), {}, {}};
  BitVector Given(Left.Costs.size());
  for (const auto &[Test, Cost] : llvm::enumerate(Left.Costs)) {
    Left.Origins.push_back(Test);
    Given[Test] = Cost == 0;
  }
  for (const unsigned Test : Problem.Keep)
    Given.set(Test);
  take(Left, Given);
  return Left;
}

Core reduce(CoverProblem Problem) {
  Core Left = takeGiven(std::move(Problem));
  const auto Size = [&] {
    return Left.Costs.size() + Left.Requirements.size();
  };
  size_t Before = 0;
  do {
    Before = Size();
    take(Left, essentialTests(Left));
    dropImpliedRequirements(Left);
    dropReplaceableTests(Left);
  } while (Size() < Before);
  return Left;
}

std::vector<Core> independentParts(const Core &Whole) {
  llvm::IntEqClasses Joined(Whole.Costs.size());
  for (const Requirement &R : Whole.Requirements)
    forEachBit(R.Tests, [&, First = R.Tests.find_first()](unsigned Test) {
      Joined.join(First, Test);
    });
  Joined.compress();

  std::vector<Core> Parts(Joined.getNumClasses());
  std::vector<unsigned> Numbers;
  for (const auto [Test, Cost] : llvm::enumerate(Whole.Costs)) {
    Core &Part = Parts[Joined[Test]];
    Numbers.push_back(Part.Costs.size());
    Part.Costs.push_back(Cost);
    Part.Origins.push_back(Whole.Origins[Test]);
  }
  for (const Requirement &R : Whole.Requirements) {
    Core &Part = Parts[Joined[R.Tests.find_first()]];
    BitVector Tests(Part.Costs.size());
    forEachBit(R.Tests, [&](unsigned Test) { Tests.set(Numbers[Test]); });
    Part.Requirements.push_back({std::move(Tests), R.Hits});
  }
  std::ranges::stable_sort(
      Parts, {}, [](const Core &Part) { return Part.Requirements.size(); });
  return Parts;
}

} // namespace fep
