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
  /// Names the survivor and a test to start from, and counts the statement's
  /// other survivors. It is "" if the finding shows no survivor.
  std::string Evidence;
  /// Where the action applies: the branch or function that tests fail to enter,
  /// or the survivor, or else the statement.
  Location Where;
  /// The lines that the survivor changes, and what they become, without their
  /// common indentation. With no survivor, `Before` is the statement's first
  /// line and `After` is empty.
  std::vector<std::string> Before = {}, After = {};
  /// The line number of the first line in `Before`.
  unsigned Line = 0;
  /// The test that came nearest to killing the survivor.
  std::optional<size_t> NearestTest = {};
};

/// The advice on each of \p Findings. This reads the whole matrix.
llvm::Expected<std::vector<Advice>> adviceOn(llvm::ArrayRef<Finding> Findings,
                                             const ReportData &From);

/// The advice on one finding. This does not read the matrix, so it names a test
/// to start from only if \p NearestTest is given.
Advice adviceOn(const Finding &Found, const ReportData &From,
                std::optional<size_t> NearestTest = std::nullopt);

/// \p Phrase with a capital letter and a full stop.
std::string sentence(std::string Phrase);

} // namespace fep

#endif
