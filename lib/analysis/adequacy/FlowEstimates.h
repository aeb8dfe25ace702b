// FEP of branches, pairs and paths, which Chen leaves as future work: the
// chance that a test which covers one exposes a fault in its statements. Those
// are a branch's decision, and the definition and use of a pair or a path.

#ifndef FEP_ANALYSIS_ADEQUACY_FLOWESTIMATES_H
#define FEP_ANALYSIS_ADEQUACY_FLOWESTIMATES_H

#include "analysis/adequacy/Estimate.h"
#include "model/Results.h"

namespace fep {

class FlowEstimates {
public:
  /// Only the tests \p Chosen count. A whole program counts only for what no
  /// case covers.
  FlowEstimates(const Results &Run, llvm::ArrayRef<ComponentRef> Wanted,
                const llvm::BitVector &Chosen);

  void add(size_t Test, llvm::ArrayRef<Verdict> Row);

  /// One for each of those wanted. \p Counts has the same tests.
  std::vector<Estimate> estimates(const Tally &Counts,
                                  const Estimator &With) const;

private:
  struct Column {
    llvm::SmallVector<unsigned, 2> Statements;
    bool IsInCase = false;
    unsigned Tests = 0;
    /// For each mutant of each statement, once a test has come.
    std::vector<Trials> Mutants = {};
    CountsByTest ByTest = {};
  };

  void count(Column &Into, llvm::ArrayRef<Verdict> Row) const;

  const Results &Run;
  llvm::BitVector Chosen, IsWhole;
  /// For each statement.
  std::vector<std::vector<size_t>> Owned;
  std::vector<Column> Columns;
  /// For each component that is wanted, its column.
  PerKind<std::vector<std::optional<unsigned>>> Places;
};

} // namespace fep

#endif
