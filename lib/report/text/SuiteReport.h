// What `fep minimize`, `fep select` and `fep prioritize` print.
//
// In text and CSV, standard output has only the tests, so that a runner can
// read it, and the summary goes to standard error. JSON has both on standard
// output.

#ifndef FEP_REPORT_TEXT_SUITEREPORT_H
#define FEP_REPORT_TEXT_SUITEREPORT_H

#include "results/SuiteChoice.h"
#include "results/TestOrder.h"
#include "support/Format.h"

namespace fep {

/// How much to say about a suite.
struct SuiteDetail {
  /// Say why each test is in the suite.
  bool Explains = false;
  /// How many more choices estimate the loss on unseen faults; 0 for none.
  unsigned Folds = 5;
};

/// Prints the suite, what it keeps of each goal, and what it may lose. \p Seed
/// divides the mutants among the folds.
llvm::Error printChoice(const SuiteChoice &Made, const SuiteEvidence &From,
                        const SuiteDetail &Tell, uint64_t Seed, Format As);

/// Prints the tests in order, and the order's APFD for each goal.
llvm::Error printOrder(const TestOrder &Made, const SuiteEvidence &From,
                       Format As);

} // namespace fep

#endif
