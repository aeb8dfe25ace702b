// The table of scores that `fep score`, `fep record` and `fep show` print.

#ifndef FEP_REPORT_TEXT_SCOREREPORT_H
#define FEP_REPORT_TEXT_SCOREREPORT_H

#include "results/Scores.h"
#include "support/Table.h"

namespace fep {

class ScoreReport {
public:
  /// \p Data must outlive this. \p Within is as for `scoresOf`.
  explicit ScoreReport(const ScoredRun &Data,
                       llvm::ArrayRef<ComponentRef> Within = {})
      : Data(Data), Rows(scoresOf(Data, Within)) {}

  void printText() const;
  void printCsv() const;
  /// The fields of the result in JSON.
  Record record() const;

private:
  const ScoredRun &Data;
  std::vector<CriterionScore> Rows;
};

/// What `fep record` ends with: the scores, and the first requirements to meet.
void printRecordSummary(const ScoredRun &Data, Format As);

} // namespace fep

#endif
