// Covers that are built one test at a time.

#ifndef FEP_SUITE_HEURISTICS_H
#define FEP_SUITE_HEURISTICS_H

#include "suite/Reduce.h"

namespace fep {

/// Ties go to the first test.
llvm::BitVector coverBy(Heuristic Rule, const Core &Problem);

/// Goes through \p Order, and takes each test that meets an open requirement.
llvm::BitVector coverInOrder(llvm::ArrayRef<unsigned> Order,
                             const Core &Problem);

} // namespace fep

#endif
