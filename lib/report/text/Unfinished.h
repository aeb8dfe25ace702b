// What `fep run` says of a run that is still going on, or that stopped early.

#ifndef FEP_REPORT_TEXT_UNFINISHED_H
#define FEP_REPORT_TEXT_UNFINISHED_H

#include "results/Gates.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Table.h"

namespace fep {

/// The 95% interval of \p Sample's percentage, for the mutants that it was
/// drawn from.
Interval percentInterval(const Score &Sample);
/// Such as `68.2% to 74.1%`.
std::string intervalText(const Score &Sample);

/// The names of the tests that \p Run has put last, and not run.
std::vector<std::string> testsPutLast(const Results &Run);
/// The summary's lines on what \p Run has left undone.
std::vector<std::string> unfinishedLines(const Results &Run,
                                         const Tally &Counts);

/// Shows a long run's results so far on standard error.
class InterimPrinter {
public:
  InterimPrinter(std::string Store, std::string Version)
      : Store(std::move(Store)), Version(std::move(Version)) {}

  /// This serves as `MeasureRequest::OnInterim`.
  void operator()(bool HasEveryFate, double SecondsLeft);

private:
  std::string Store, Version;
  bool HasShownFindings = false, HasShownScore = false;
  Clock::time_point Start = Clock::now(), Next = Start;
};

/// Prints the summary of a run whose budget ended during \p Step, before any
/// mutant was run.
ExitCode concludeOutOfTime(const std::string &Step, const Gates &Wanted,
                           Format As);

} // namespace fep

#endif
