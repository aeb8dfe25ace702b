// A function's graph in Graphviz's language, coloured by coverage.

#ifndef FEP_REPORT_TEXT_DOT_H
#define FEP_REPORT_TEXT_DOT_H

#include "analysis/adequacy/Infeasibles.h"
#include "analysis/adequacy/Tally.h"
#include "llvm/Support/raw_ostream.h"

namespace fep {

void printDot(llvm::raw_ostream &OS, const FlowGraph &G, const Program &Subject,
              const Tally &Counts, const Infeasibles &Excluded);

} // namespace fep

#endif
