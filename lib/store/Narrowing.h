// Readers that show only part of a run, as if that part were a store of its
// own. Code that reads from one need not take care to skip the rest.
//
// In the rows of these readers, a cell that only `--sanitize` killed reads as
// `Crashed`.

#ifndef FEP_STORE_NARROWING_H
#define FEP_STORE_NARROWING_H

#include "store/Store.h"

namespace fep {

/// Reads \p Whole as if the run had made no perturbations.
std::unique_ptr<StoreReader>
withoutPerturbations(std::shared_ptr<StoreReader> Whole);

/// Reads \p Whole as if none of its tests was generated.
std::unique_ptr<StoreReader> withoutLabels(std::shared_ptr<StoreReader> Whole);

/// Reads \p Whole as if the run had made only \p Mutants, and had set aside all
/// tests but \p Tests. The other mutants count as left out for the reason
/// \p Why.
std::unique_ptr<StoreReader> sampled(std::shared_ptr<StoreReader> Whole,
                                     const llvm::BitVector &Mutants,
                                     Exclusion Why,
                                     const llvm::BitVector &Tests);

} // namespace fep

#endif
