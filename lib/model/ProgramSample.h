// The part of choosing mutants that needs all of a program's units.

#ifndef FEP_MODEL_PROGRAMSAMPLE_H
#define FEP_MODEL_PROGRAMSAMPLE_H

#include "model/Unit.h"

namespace fep {

/// Narrows \p Mutants, the union of those of \p Units with their own paths and
/// ids, to one sample of the whole. What stays is in every unit that has its
/// site. Returns the indices of those, in order.
std::vector<unsigned> sampleProgram(llvm::ArrayRef<Unit> Units,
                                    llvm::ArrayRef<const Mutant *> Mutants);

/// Fills in what \p Whole says of the choice, once it has its mutants.
void describeChoice(llvm::ArrayRef<Unit> Units, Assembly &Whole);

} // namespace fep

#endif
