// Measures whether a set of operators is sufficient: suites are made to kill
// only those operators' mutants, and are then scored on all killable mutants.

#ifndef FEP_BENCH_SETS_SUITES_H
#define FEP_BENCH_SETS_SUITES_H

#include "store/Store.h"
#include <map>
#include <set>

namespace fep {

using OperatorNames = std::set<std::string>;

struct Sufficiency {
  /// `Mutants` is the chosen operators' percentage of all mutants. `Killed` is
  /// the percentage of the killable mutants that a suite kills, and `Tests` is
  /// a suite's size. The last two are means over the suites.
  double Mutants = 0, Killed = 0, Tests = 0;
};

class Suites {
public:
  /// Reads the store, and draws \p Count random orders of its tests. Each order
  /// gives one suite.
  static llvm::Expected<Suites> read(const std::string &Store, unsigned Count,
                                     uint64_t Seed);

  /// The operators that have a mutant in the store.
  OperatorNames operators() const;

  /// Makes and scores the suites for \p Chosen. Each suite kills every chosen
  /// mutant that the pool kills, and has no test to spare.
  Sufficiency judge(const OperatorNames &Chosen) const;

private:
  std::vector<size_t> suiteFor(const llvm::BitVector &Wanted,
                               size_t Order) const;

  std::map<std::string, llvm::BitVector> MutantsOf;
  std::vector<llvm::BitVector> Kills; // For each test.
  llvm::BitVector Killable;
  /// For each order: its tests, and the position in it of each mutant's first
  /// killer.
  std::vector<std::vector<size_t>> Orders, FirstKillers;
};

} // namespace fep

#endif
