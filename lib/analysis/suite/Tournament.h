// Hands out tests by what they gain for their cost, as `Greedy` does, for a
// choice that starts afresh many times.
//
// An order of a whole pool starts afresh every few tests. `Greedy` would then
// weigh each test that is left, which takes time with the square of the pool.
// Here tests with similar rows are neighbours in a tree. The union of a
// subtree's rows gains at least as much as any of its tests, so one figure can
// rule them all out. The result is exact. Only tests that have little in common
// must still be weighed one by one.

#ifndef FEP_ANALYSIS_SUITE_TOURNAMENT_H
#define FEP_ANALYSIS_SUITE_TOURNAMENT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

namespace fep {

class Tournament {
public:
  /// What a test with this row would gain now. More bits must never gain less.
  /// No gain may rise, except back to its first value before `restart`.
  using Gain = std::function<double(const llvm::BitVector &Row)>;

  /// \p Rows and \p Costs are by test, and \p Rows must outlive this object. Of
  /// two tests with equal worth, the earlier in \p Tests comes first.
  Tournament(llvm::ArrayRef<unsigned> Tests,
             llvm::ArrayRef<llvm::BitVector> Rows, llvm::ArrayRef<double> Costs,
             Gain GainOf);

  /// Removes and returns the best test, or nothing if no test gains anything.
  std::optional<unsigned> next();
  /// Removes \p Test, if it is still there.
  void remove(unsigned Test);
  /// Notes that all gains are again what they were at first.
  void restart() { ++Round; }

private:
  /// The better of two tests has the greater rank.
  struct Rank {
    double Worth = 0;
    /// From 1, for the last of the tests.
    unsigned Seniority = 0;

    bool operator<(const Rank &Other) const {
      return Worth < Other.Worth ||
             (Worth == Other.Worth && Seniority < Other.Seniority);
    }
  };

  /// A test, or the best of all that the tests of a subtree have.
  struct Node {
    /// The rank at first, and a bound on the rank during round `Round`.
    Rank First = {}, Bound = {};
    double Cost = INFINITY;
    unsigned Seniority = 0;
    unsigned Round = 0;
  };

  static constexpr size_t Fanout = 8;

  const llvm::BitVector &rowOf(size_t Level, size_t Index) const;
  llvm::ArrayRef<Node> childrenOf(size_t Level, size_t Index) const;
  Rank boundOf(const Node &Own) const {
    return Own.Round == Round ? Own.Bound : Own.First;
  }
  Rank weigh(size_t Level, size_t Index) const;
  void joinChildren(size_t Level, size_t Index);
  void search(size_t Level, size_t Index, Rank &Best);

  llvm::ArrayRef<llvm::BitVector> Rows;
  Gain GainOf;
  /// The tests as they were given, and in the order of the leaves.
  std::vector<unsigned> Given, Leaves;
  /// For each test that is left, its index in `Leaves`.
  std::vector<std::optional<unsigned>> Places;
  /// The nodes by level, from the leaves up to the root.
  std::vector<std::vector<Node>> Levels;
  /// For each node above the leaves, the union of its tests' rows.
  std::vector<std::vector<llvm::BitVector>> Unions;
  unsigned Round = 1;
};

} // namespace fep

#endif
