// Finds the kills that may be the doing of fep's own slowness.
//
// A site that holds a live mutant is interpreted. In a hot loop, that can make
// a test miss a deadline which the mutant would meet if it were compiled alone.
// A *placebo* is as slow as the mutant, and changes nothing else. So where a
// test fails with a placebo, its failure with the mutant proves nothing.

#ifndef FEP_ENGINE_PLACEBO_H
#define FEP_ENGINE_PLACEBO_H

#include "engine/Block.h"

namespace fep {

/// A mutant slows a shorter run by a few milliseconds at most. A test with no
/// more margin than that fails now and then by itself.
inline constexpr uint64_t LeastSlowSteps = 100'000;

/// Some mutants on one test, as positions among those of a block.
using PlaceboRun = std::pair<size_t, std::vector<size_t>>;

/// Leaves those of \p Runs in which the test fails, with the placebos of all
/// the run's mutants at once. Returns false if the workers' deadline came
/// first.
llvm::Expected<bool> keepFailingPlacebos(const JudgeContext &On,
                                         const VariantMap &Variants,
                                         llvm::ArrayRef<unsigned> Mutants,
                                         std::vector<PlaceboRun> &Runs);

} // namespace fep

#endif
