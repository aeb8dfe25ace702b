// Branches, pairs and the other requirements, in words and in tables.

#ifndef FEP_REPORT_TEXT_REQUIREMENTS_H
#define FEP_REPORT_TEXT_REQUIREMENTS_H

#include "analysis/adequacy/Coverage.h"
#include "support/Table.h"

namespace fep {

/// `'x' from line 12 never reaches this use`; without `never` if \p IsMet.
std::string requirementText(const Program &Subject, ComponentRef Which,
                            bool IsMet);

/// By its code alone, with no line number: `'x' from 'x = 0;' to 'x < n' true`.
std::string codeText(const Program &Subject, ComponentRef Which);

/// Its line of source with the number, after that of its definition.
void printSource(llvm::raw_ostream &OS, const Program &Subject,
                 ComponentRef Which);

void printGaps(llvm::raw_ostream &OS, const Program &Subject,
               llvm::ArrayRef<Gap> Gaps);

/// Says that \p Functions are past the limit for \p Wanted.
std::string limitText(const Criterion &Wanted,
                      llvm::ArrayRef<std::string> Functions);

/// The same as a warning, if there are any.
void warnOfLimit(const Criterion &Wanted,
                 llvm::ArrayRef<std::string> Functions);

/// `covered`, `uncovered`, `unreachable` or `infeasible`.
llvm::StringRef requirementStatus(ComponentRef Which, const Tally &Counts,
                                  const Infeasibles &Excluded);

Table requirementTable(const Program &Subject, const Tally &Counts,
                       const Infeasibles &Excluded,
                       llvm::ArrayRef<ComponentRef> Which);

Table gapTable(const Program &Subject, llvm::ArrayRef<Gap> Gaps);

} // namespace fep

#endif
