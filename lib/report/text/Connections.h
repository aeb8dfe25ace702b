// What the mutants of interface operators say of each call.

#ifndef FEP_REPORT_TEXT_CONNECTIONS_H
#define FEP_REPORT_TEXT_CONNECTIONS_H

#include "results/ScoredRun.h"
#include "support/Format.h"

namespace fep {

/// Fails if the run has no such mutants.
llvm::Error printConnections(const ScoredRun &Data, Format As);

} // namespace fep

#endif
