// What `fep generate --tsl` and `fep generate --profile` print.

#ifndef FEP_REPORT_TEXT_DESCRIBEDREPORT_H
#define FEP_REPORT_TEXT_DESCRIBEDREPORT_H

#include "generate/DescribedPool.h"
#include "support/Format.h"

namespace fep {

/// \p Output is the pool that was written, or "". Text lists the frames only if
/// there is none.
void printFrames(const tsl::Specification &Of,
                 llvm::ArrayRef<tsl::TestFrame> Frames,
                 const std::string &Output, Format As);

void printDraws(llvm::ArrayRef<DrawnTest> Tests, const std::string &Output,
                Format As);

} // namespace fep

#endif
