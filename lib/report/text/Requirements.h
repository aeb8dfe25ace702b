// Branches, def-use pairs and the other requirements, as listings and tables.

#ifndef FEP_REPORT_TEXT_REQUIREMENTS_H
#define FEP_REPORT_TEXT_REQUIREMENTS_H

#include "analysis/adequacy/Coverage.h"
#include "results/RequirementWording.h"
#include "support/Table.h"

namespace fep {

/// Prints the numbered source line of \p Which. For a pair or a path, the line
/// of its definition comes first.
void printSource(llvm::raw_ostream &OS, const Program &Subject,
                 ComponentRef Which);

void printGaps(llvm::raw_ostream &OS, const Program &Subject,
               llvm::ArrayRef<Gap> Gaps);

Table requirementTable(const Program &Subject, const Tally &Counts,
                       const Infeasibles &Excluded,
                       llvm::ArrayRef<ComponentRef> Which);

Table gapTable(const Program &Subject, llvm::ArrayRef<Gap> Gaps);

} // namespace fep

#endif
