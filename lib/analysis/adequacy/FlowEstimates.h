// The FEP of branches, pairs and paths, which Chen leaves as future work. It is
// the chance that a test which covers the component exposes a fault in the
// component's statements. A branch's statement is its decision. The statements
// of a pair or a path are its definition and its use.

#ifndef FEP_ANALYSIS_ADEQUACY_FLOWESTIMATES_H
#define FEP_ANALYSIS_ADEQUACY_FLOWESTIMATES_H

#include "analysis/adequacy/Estimate.h"
#include "model/Results.h"

namespace fep {

/// The statements whose mutants give \p Which its FEP.
llvm::SmallVector<unsigned, 2> statementsOf(const Program &Subject,
                                            ComponentRef Which);

class FlowEstimates {
public:
  /// Gathers estimates for the components \p Wanted. Only the tests \p Chosen
  /// count. A program that has cases counts only for the components that no
  /// case covers.
  FlowEstimates(const Results &Run, llvm::ArrayRef<ComponentRef> Wanted,
                const llvm::BitVector &Chosen);

  void add(size_t Test, llvm::ArrayRef<Verdict> Row);

  /// One estimate for each wanted component. \p Counts must be a tally of the
  /// same tests.
  std::vector<Estimate> estimates(const Tally &Counts,
                                  const Estimator &With) const;

private:
  struct Column {
    llvm::SmallVector<unsigned, 2> Statements;
    bool IsInCase = false;
    unsigned Tests = 0;
    /// The trials of each mutant of `Statements`. This is empty until a test
    /// covers the component.
    std::vector<Trials> Mutants = {};
    CountsByTest ByTest = {};
  };

  void count(Column &Into, llvm::ArrayRef<Verdict> Row) const;

  const Results &Run;
  llvm::BitVector Chosen, IsWhole;
  /// For each statement, the indices of its mutants.
  std::vector<std::vector<size_t>> Owned;
  std::vector<Column> Columns;
  /// For each wanted component, its index in `Columns`.
  PerKind<std::vector<std::optional<unsigned>>> Places;
};

} // namespace fep

#endif
