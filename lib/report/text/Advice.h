// A finding in words and as a change to the source, the same in every report.

#ifndef FEP_REPORT_TEXT_ADVICE_H
#define FEP_REPORT_TEXT_ADVICE_H

#include "results/ReportData.h"

namespace fep {

/// All text is `printable`.
struct Advice {
  /// `run by 2 tests, yet all 9 mutants survive`.
  std::string Problem;
  /// What test would help, as in `add a test that calls 'parse'`.
  std::string Action;
  /// The survivor, a test to start from, and what is folded in. It may be "".
  std::string Evidence;
  /// Where the action applies: the gate, the survivor, or else the statement.
  Location Where;
  /// The lines that the survivor changes, and what they become; with no
  /// survivor, the statement's first line alone. They lack the indentation
  /// that they share.
  std::vector<std::string> Before = {}, After = {};
  /// The number of the first of `Before`.
  unsigned Line = 0;
  /// The test that came nearest to killing the survivor.
  std::optional<size_t> NearestTest = {};
};

/// The advice on each of \p Findings. This reads the whole matrix.
llvm::Expected<std::vector<Advice>> adviceOn(llvm::ArrayRef<Finding> Findings,
                                             const ReportData &From);

/// The same for one, with no reading, and so with no test to start from.
Advice adviceOn(const Finding &Found, const ReportData &From,
                std::optional<size_t> NearestTest = std::nullopt);

/// One of those phrases, with a capital and a full stop.
std::string sentence(std::string Phrase);

} // namespace fep

#endif
