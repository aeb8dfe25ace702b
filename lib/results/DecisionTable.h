// A whole decision's truth table as `fep show` and the page give it.

#ifndef FEP_RESULTS_DECISIONTABLE_H
#define FEP_RESULTS_DECISIONTABLE_H

#include "analysis/adequacy/TruthTable.h"
#include "support/Table.h"

namespace fep {

struct DecisionTable {
  struct Row {
    TruthTable::Row Of;
    /// The conditions that are not masked, such as `C1 C3`.
    std::string DecidedBy;
    /// `covered`, `uncovered` or `infeasible`.
    llvm::StringRef Status;
    /// The forms of MC/DC that a test with this evaluation should be added for.
    std::vector<std::string> MissingFor;
  };

  /// A long table has only its rows that are covered or missing, unless \p
  /// IsWhole.
  DecisionTable(const TruthTable &Table, const Program &Subject,
                const Tally &Counts, const Infeasibles &Excluded,
                bool IsWhole = false);

  Record record(const Program &Subject) const;

  ComponentRef Whole;
  /// The code of each condition.
  std::vector<std::string> Conditions;
  std::vector<Row> Rows;
  size_t RowsLeftOut = 0;
  Score Masking, UniqueCause;
};

/// By the index of a statement, the tables of its decisions that have several
/// conditions.
using TablesByStatement = std::map<unsigned, std::vector<TruthTable>>;
TablesByStatement truthTablesByStatement(const Program &Subject);

} // namespace fep

#endif
