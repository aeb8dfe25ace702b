// Chooses what a user should look at first.

#ifndef FEP_ADEQUACY_FINDINGS_H
#define FEP_ADEQUACY_FINDINGS_H

#include "adequacy/Estimate.h"

namespace fep {

/// The statements that are uncovered, unobserved or short, in that order. Among
/// short ones, those with the least of their hit number lead; among the rest,
/// those with the most mutants. An executed statement whose mutants are all
/// equivalent is none: no test could do better.
std::vector<size_t> rankFindings(llvm::ArrayRef<Estimate> Estimates);

/// The executed survivor that best shows a gap in the tests, if there is one.
std::optional<size_t> tellingSurvivor(const Program &Subject,
                                      const Tally &Counts,
                                      llvm::ArrayRef<Estimate> Estimates);

} // namespace fep

#endif
