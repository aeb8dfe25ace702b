// The part of a run's summary that says what made it slow.

#ifndef FEP_REPORT_TEXT_SLOWTESTS_H
#define FEP_REPORT_TEXT_SLOWTESTS_H

#include "model/Results.h"
#include "support/Table.h"

namespace fep {

/// Says which tests took the time, which engine served each and why, and what
/// the user can do about it. Prints nothing for a quick run.
void printSlowTests(llvm::raw_ostream &OS, const Results &Run);
/// The same tests, for JSON.
Value::List slowTestRecords(const Results &Run);

} // namespace fep

#endif
