// What `fep verify` prints.

#ifndef FEP_REPORT_TEXT_VERIFYREPORT_H
#define FEP_REPORT_TEXT_VERIFYREPORT_H

#include "support/Format.h"
#include "verify/Verify.h"

namespace fep {

void printVerification(const Results &Run, const VerifyPlan &Plan,
                       const Verification &Result, Format As);

} // namespace fep

#endif
