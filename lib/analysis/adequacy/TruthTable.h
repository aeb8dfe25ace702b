// The truth tables of whole decisions, and MC/DC's unique-cause form.
//
// A condition is shown by unique cause if two evaluations differ in it and in
// the outcome, and agree in every other condition that both evaluate. The two
// may come from different tests.

#ifndef FEP_ANALYSIS_ADEQUACY_TRUTHTABLE_H
#define FEP_ANALYSIS_ADEQUACY_TRUTHTABLE_H

#include "analysis/adequacy/Infeasibles.h"
#include "analysis/adequacy/Tally.h"

namespace fep {

/// It points into the program that it was made from.
struct TruthTable {
  struct Row {
    ComponentRef Evaluation;
    /// `T`, `F` or `-` for each condition.
    llvm::StringRef Values;
    bool Outcome = false;
  };

  ComponentRef Whole;
  /// For each condition, its requirements under the masking form.
  std::vector<llvm::SmallVector<ComponentRef, 2>> Conditions = {};
  std::vector<Row> Rows = {};
};

/// One table for each whole decision, in their order.
std::vector<TruthTable> truthTablesOf(const Program &Subject);

/// Scores the conditions of \p Tables. One is excluded if each of its pairs has
/// an infeasible evaluation.
Score uniqueCauseScore(llvm::ArrayRef<TruthTable> Tables, const Tally &Counts,
                       const Infeasibles &Excluded);

/// Few evaluations that, with those that are covered, would meet each form.
/// They are chosen greedily.
std::vector<ComponentRef> missingForMasking(const TruthTable &Table,
                                            const Program &Subject,
                                            const Tally &Counts,
                                            const Infeasibles &Excluded);
std::vector<ComponentRef> missingForUniqueCause(const TruthTable &Table,
                                                const Tally &Counts,
                                                const Infeasibles &Excluded);

} // namespace fep

#endif
