// What `fep mark` prints.

#ifndef FEP_REPORT_TEXT_MARKREPORT_H
#define FEP_REPORT_TEXT_MARKREPORT_H

#include "results/ScoredRun.h"
#include "support/Format.h"

namespace fep {

/// Says that the marks \p Changed were added, or with \p Removes, removed.
void printChangedMarks(llvm::ArrayRef<Mark> Changed, bool Removes, Format As);

/// Lists every mark, with the status of its mutant or requirement in \p Data.
void printMarks(const ScoredRun &Data, Format As);

} // namespace fep

#endif
