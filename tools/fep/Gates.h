// The thresholds that fail a build, for each command that ends with results.
//
// A gate passes only if no mutant that was not run could fail it, so its answer
// does not depend on how far a run got in its time.

#ifndef FEP_FEP_GATES_H
#define FEP_FEP_GATES_H

#include "Measured.h"
#include "exchange/Accepted.h"
#include "exchange/Marks.h"
#include "report/Table.h"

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
  const Accepted *baseline() const {
    return Path.empty() || Updates ? nullptr : &Baseline;
  }

  /// A bit for each mutant that had no killer when the baseline was made, or
  /// that no baseline would list.
  llvm::BitVector acceptedIn(const Program &Subject) const;

  /// Says on standard error what was missed.
  llvm::Expected<ExitCode> apply(const Reported &From);
  /// What `apply` will find, as fields of a result.
  Record record(const Reported &From) const;

private:
  enum class Answer : uint8_t { Met, Missed, Unsettled };

  Answer judgeScore(const Reported &From) const;
  Answer judge(const Accepted::Review &Found, const Reported &From) const;
  bool isTooNarrow(const Origin &Run) const;
  bool meetsScore(const Reported &From) const;
  bool meetsBaseline(const Reported &From) const;
  llvm::Error updateBaseline(const Reported &From);

  const Options *Line = nullptr;
  double FailUnder = 0;
  std::string Path;
  bool Updates = false, NeedsBaselineScope = false;
  Accepted Baseline;
  MarksFile Marked;
};

} // namespace fep

#endif
