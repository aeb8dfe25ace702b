#include "analysis/suite/Search.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <random>

namespace fep {

using llvm::BitVector;

namespace {

class Search {
public:
  Search(const Core &Problem, const BitVector &Cover);

  BitVector run(double LowerBound);

private:
  struct Need {
    std::vector<unsigned> Tests;
    /// The hits that the requirement has, less those that it needs.
    int64_t Spare;
    int64_t Weight = 1;
  };
  struct Candidate {
    std::vector<unsigned> Needs;
    /// For a test outside the suite, the weight of the requirements that it
    /// would help. For one inside, the weight of those that cannot spare it.
    int64_t Score = 0;
    uint64_t LastMoved = 0;
  };

  double cost() const { return Problem.costOf(Chosen); }
  void credit(const Need &N, int64_t Inside, int64_t Outside);
  void add(unsigned Test);
  void remove(unsigned Test);
  unsigned pick(llvm::ArrayRef<unsigned> Among, bool Inside);

  const Core &Problem;
  std::vector<Need> Needs;
  std::vector<Candidate> Tests;
  BitVector Chosen;
  /// The tests in the suite, and the requirements that lack a hit. Neither is
  /// sorted.
  std::vector<unsigned> Suite, Open;
  uint64_t Step = 1, Work = 0;
};

} // namespace

Search::Search(const Core &Problem, const BitVector &Cover)
    : Problem(Problem), Tests(Cover.size()), Chosen(Cover),
      Suite(positionsOf(Cover)) {
  for (const Requirement &R : Problem.Requirements) {
    for (const unsigned Test : R.Tests.set_bits())
      Tests[Test].Needs.push_back(Needs.size());
    Needs.push_back(
        {positionsOf(R.Tests), int64_t{countCommon(R.Tests, Cover)} - R.Hits});
    credit(Needs.back(), Needs.back().Spare == 0 ? 1 : 0, 0);
  }
}

void Search::credit(const Need &N, int64_t Inside, int64_t Outside) {
  for (const unsigned Test : N.Tests)
    Tests[Test].Score += Chosen.test(Test) ? Inside : Outside;
  Work += N.Tests.size();
}

// A test's own score is the same before and after it moves in or out.
void Search::add(unsigned Test) {
  const int64_t Own = Tests[Test].Score;
  for (const unsigned Index : Tests[Test].Needs) {
    Need &N = Needs[Index];
    if (++N.Spare == 0)
      credit(N, 0, -N.Weight);
    else if (N.Spare == 1)
      credit(N, -N.Weight, 0);
  }
  llvm::erase_if(Open, [&](unsigned I) { return Needs[I].Spare >= 0; });
  Tests[Test].Score = Own;
  Tests[Test].LastMoved = Step;
  Chosen.set(Test);
  Suite.push_back(Test);
}

void Search::remove(unsigned Test) {
  const int64_t Own = Tests[Test].Score;
  for (const unsigned Index : Tests[Test].Needs) {
    Need &N = Needs[Index];
    if (--N.Spare == 0) {
      credit(N, N.Weight, 0);
    } else if (N.Spare == -1) {
      credit(N, 0, N.Weight);
      Open.push_back(Index);
    }
  }
  Tests[Test].Score = Own;
  Tests[Test].LastMoved = Step;
  Chosen.reset(Test);
  llvm::erase(Suite, Test);
}

/// The best test to take out, or to put in. One that has just moved comes last,
/// or the search would undo its last step.
unsigned Search::pick(llvm::ArrayRef<unsigned> Among, bool Inside) {
  unsigned Best = 0;
  std::tuple<bool, double, uint64_t> Least(true, INFINITY, UINT64_MAX);
  for (const unsigned Test : Among) {
    if (Chosen.test(Test) != Inside)
      continue;
    const Candidate &C = Tests[Test];
    const double Worth = static_cast<double>(C.Score) / Problem.Costs[Test];
    const std::tuple Rank(C.LastMoved + (Inside ? 0 : 1) >= Step,
                          Inside ? Worth : -Worth, C.LastMoved);
    if (Rank < Least) {
      Best = Test;
      Least = Rank;
    }
  }
  Work += Among.size();
  return Best;
}

BitVector Search::run(double LowerBound) {
  constexpr uint64_t StepsForEachTest = 200;
  constexpr uint64_t MostWork = 100'000'000;
  // Rounding must not make an equal suite look cheaper.
  constexpr double Cheaper = 1 - 1e-9;
  std::mt19937_64 Random;
  BitVector Best = Chosen;
  double Least = cost();
  while (Least > LowerBound && Work < MostWork &&
         ++Step < StepsForEachTest * Tests.size()) {
    if (!Open.empty())
      add(pick(Needs[Open[Random() % Open.size()]].Tests, false));
    while (Open.empty() || cost() >= Least * Cheaper) {
      if (cost() < Least * Cheaper) {
        Best = Chosen;
        Least = cost();
      }
      remove(pick(Suite, true));
    }
    for (const unsigned Index : Open) {
      ++Needs[Index].Weight;
      credit(Needs[Index], 1, 1);
    }
  }
  return Best;
}

BitVector improve(const Core &Problem, const BitVector &Cover,
                  double LowerBound) {
  return Search(Problem, Cover).run(LowerBound);
}

} // namespace fep
