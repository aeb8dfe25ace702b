// The thresholds that fail a build, for each command that ends with results.
//
// A gate passes only if no mutant that was not run could fail it, so its answer
// does not depend on how far a run got in its time.

#ifndef FEP_FEP_GATES_H
#define FEP_FEP_GATES_H

#include "Measured.h"
#include "results/Baseline.h"
#include "results/Marks.h"
#include "support/Table.h"

namespace fep {

class Gates {
public:
  void declare(Options &Declared);
  bool isAnySet() const;
  /// Reads the baseline and the marks: a fault in them should not wait for the
  /// end of a long run.
  llvm::Error read();
  /// For results whose scope the command did not choose: they pass the baseline
  /// only if they have all the mutants that it was made of, or are of a diff.
  void requireBaselineScope() { NeedsBaselineScope = true; }
  /// Null unless a baseline is to be met.
  const Baseline *baseline() const {
    return Path.empty() || Updates ? nullptr : &Accepted;
  }

  /// A bit for each mutant that had no killer when the baseline was made, or
  /// that no baseline would list.
  llvm::BitVector acceptedIn(const Program &Subject) const;

  /// Says on standard error what was missed.
  llvm::Expected<ExitCode> apply(const ReportData &From);
  /// What `apply` will find, as fields of a result.
  Record record(const ReportData &From) const;

private:
  enum class Answer : uint8_t { Met, Missed, Unsettled };

  Answer judgeScore(const ReportData &From) const;
  Answer judge(const Baseline::Review &Found, const ReportData &From) const;
  bool isTooNarrow(const Provenance &Run) const;
  bool meetsScore(const ReportData &From) const;
  bool meetsBaseline(const ReportData &From) const;
  llvm::Error updateBaseline(const ReportData &From);

  const Options *Line = nullptr;
  double FailUnder = 0;
  std::string Path;
  bool Updates = false, NeedsBaselineScope = false;
  Baseline Accepted;
  MarksFile Marked;
};

} // namespace fep

#endif
