// Part of a run, read as a store of its own. What reads it needs no care to
// leave the rest out.

#ifndef FEP_STORE_NARROWING_H
#define FEP_STORE_NARROWING_H

#include "store/Store.h"

namespace fep {

/// \p Whole as if the run had made no perturbations. Like any part, it has the
/// kills by sanitizers in its rows.
std::unique_ptr<StoreReader>
withoutPerturbations(std::shared_ptr<StoreReader> Whole);

/// \p Whole as if the run had made only \p Mutants, and had set aside all but
/// \p Tests. The other mutants count as left out for the reason \p Why.
std::unique_ptr<StoreReader> sampled(std::shared_ptr<StoreReader> Whole,
                                     const llvm::BitVector &Mutants,
                                     Exclusion Why,
                                     const llvm::BitVector &Tests);

} // namespace fep

#endif
