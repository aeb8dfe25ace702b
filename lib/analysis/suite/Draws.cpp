#include "analysis/suite/Draws.h"

#include "analysis/suite/BitMatrix.h"
#include <unordered_map>

namespace fep {

using llvm::BitVector;

namespace {

/// Deals the tests of a pool in random order. It shuffles only as many as it
/// deals.
class Deck {
public:
  Deck(std::vector<unsigned> Pool, llvm::ArrayRef<unsigned> Without,
       size_t Tests)
      : Left(std::move(Pool)), Skipped(bitsAt(Without, Tests)) {}

  std::optional<unsigned> deal(Draws::Random &Dice) {
    while (!Left.empty()) {
      const unsigned Test =
          std::exchange(Left[Dice() % Left.size()], unsigned{Left.back()});
      Left.pop_back();
      if (!Skipped[Test])
        return Test;
    }
    return std::nullopt;
  }

private:
  std::vector<unsigned> Left;
  BitVector Skipped;
};

} // namespace

Draws::Draws(llvm::ArrayRef<Requirement> Requirements, const Candidates &Among)
    : Pool(positionsOf(Among.Tests)), Given(positionsOf(Among.given())),
      Costs(Among.Costs) {
  std::unordered_map<uint64_t, unsigned> ByDigest;
  std::vector<const BitVector *> Sets;
  for (const Requirement &R : Requirements) {
    const auto [Entry, IsNew] =
        ByDigest.try_emplace(digest(R.Tests), Classes.size());
    if (IsNew) {
      Classes.push_back({R.Tests.count()});
      Sets.push_back(&R.Tests);
    }
    Classes[Entry->second].Requirements += R.Copies;
    ClassOf.push_back(Entry->second);
  }
  Met = transpose(Sets.size(), Among.Tests.size(),
                  [&](size_t Row) -> auto & { return *Sets[Row]; });
}

Draws::Quota Draws::quota(llvm::ArrayRef<uint64_t> Hits) const {
  Quota Needs(Classes.size());
  for (const auto [Index, Wanted] : llvm::zip_equal(ClassOf, Hits))
    Needs[Index] =
        std::clamp<uint64_t>(Wanted, Needs[Index], Classes[Index].Tests);
  return Needs;
}

size_t Draws::met(llvm::ArrayRef<unsigned> Tests) const {
  BitVector All(Classes.size());
  for (const unsigned Test : Tests)
    All |= Met[Test];
  size_t Count = 0;
  forEachBit(All, [&](unsigned I) { Count += Classes[I].Requirements; });
  return Count;
}

Suite Draws::grow(Suite Tests, Quota Lacks, size_t Enough, Random &Dice) const {
  BitVector Open(Classes.size()), Gained;
  for (const auto &[Index, Hits] : llvm::enumerate(Lacks))
    Open[Index] = Hits > 0;
  size_t Closed = 0, Left = Open.count();
  const auto Count = [&](unsigned Test) {
    forEachBit((Gained = Met[Test]) &= Open, [&](unsigned Index) {
      if (--Lacks[Index] > 0)
        return;
      Open.reset(Index);
      Closed += Classes[Index].Requirements;
      --Left;
    });
  };
  llvm::for_each(Tests, Count);
  Deck Others(Pool, Tests, Met.size());
  while (Left > 0 && Closed < Enough) {
    const std::optional<unsigned> Test = Others.deal(Dice);
    if (!Test)
      break;
    if (Met[*Test].anyCommon(Open)) {
      Tests.push_back(*Test);
      Count(*Test);
    }
  }
  return Tests;
}

Suite Draws::covering(Random &Dice, size_t Enough) const {
  Quota Once;
  for (const Class &Each : Classes)
    Once.push_back(std::min(Each.Tests, 1U));
  return grow(Given, std::move(Once), Enough, Dice);
}

Suite Draws::minimal(Random &Dice) const {
  Suite Tests = covering(Dice), Kept;
  std::vector<unsigned> Hits(Classes.size());
  for (const unsigned Test : Tests)
    forEachBit(Met[Test], [&](unsigned Index) { ++Hits[Index]; });
  llvm::shuffle(Tests.begin(), Tests.end(), Dice);
  for (const unsigned Test : Tests)
    if (llvm::any_of(Met[Test].set_bits(),
                     [&](unsigned Index) { return Hits[Index] == 1; }))
      Kept.push_back(Test);
    else
      forEachBit(Met[Test], [&](unsigned Index) { --Hits[Index]; });
  return Kept;
}

Suite Draws::base(Random &Dice) const {
  const Suite Drawn = covering(Dice);
  CoverProblem Problem = problemOf(Drawn);
  // The rule counts requirements, not classes.
  for (auto [R, Of] : llvm::zip_equal(Problem.Requirements, Classes))
    R.Copies = Of.Requirements;
  return pick(Drawn, heuristicCover(std::move(Problem), Heuristic::Hgs).Tests);
}

Suite Draws::growToHits(Suite Base, Quota Lacks, Random &Dice) const {
  return grow(std::move(Base), std::move(Lacks), SIZE_MAX, Dice);
}

Suite Draws::growToSize(Suite Base, size_t Size, Random &Dice) const {
  Deck Others(Pool, Base, Met.size());
  while (Base.size() < Size) {
    const std::optional<unsigned> Test = Others.deal(Dice);
    if (!Test)
      break;
    Base.push_back(*Test);
  }
  return Base;
}

CoverProblem Draws::problemOf(llvm::ArrayRef<unsigned> Tests) const {
  CoverProblem Problem;
  for (const auto [Place, Test] : llvm::enumerate(Tests)) {
    Problem.Costs.push_back(Costs[Test]);
    if (llvm::binary_search(Given, Test))
      Problem.Keep.push_back(Place);
  }
  for (BitVector &Meeting :
       transpose(Tests.size(), Classes.size(),
                 [&](size_t Place) -> auto & { return Met[Tests[Place]]; }))
    Problem.Requirements.push_back({std::move(Meeting)});
  return Problem;
}

Suite pick(llvm::ArrayRef<unsigned> Tests, llvm::ArrayRef<unsigned> Places) {
  Suite Picked;
  for (const unsigned Place : Places)
    Picked.push_back(Tests[Place]);
  return Picked;
}

} // namespace fep
