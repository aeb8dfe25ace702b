// The part of choosing mutants that needs all of a program's units.

#ifndef FEP_MODEL_PROGRAMSAMPLE_H
#define FEP_MODEL_PROGRAMSAMPLE_H

#include "model/Unit.h"

namespace fep {

/// Takes one sample of the whole program's mutants. \p Mutants is the union of
/// the mutants of \p Units, with the paths and ids that the units gave them. A
/// mutant that is kept is present in every unit that has its site. Returns the
/// indices of the kept mutants, in order.
std::vector<unsigned> sampleProgram(llvm::ArrayRef<Unit> Units,
                                    llvm::ArrayRef<const Mutant *> Mutants);

/// Fills in the options, the unmatched patterns and the counts of excluded
/// mutants in \p Whole, which must already have its mutants.
void describeChoice(llvm::ArrayRef<Unit> Units, Assembly &Whole);

} // namespace fep

#endif
