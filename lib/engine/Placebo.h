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

/// Placebos are not tried on a test that takes fewer steps than this. A mutant
/// slows such a run by a few milliseconds at most, and a test with so little
/// margin would fail now and then by itself.
inline constexpr uint64_t LeastSlowSteps = 100'000;

/// A test's index, and the positions in the block of the mutants whose placebos
/// it runs with.
using PlaceboRun = std::pair<size_t, std::vector<size_t>>;

/// Runs each of \p Runs, with the placebos of all its mutants at once, and
/// keeps only the runs in which the test fails. A test that cannot tell the
/// time needs no run. Returns false if the workers' deadline came first.
llvm::Expected<bool> keepFailingPlacebos(const JudgeContext &On,
                                         const VariantMap &Variants,
                                         llvm::ArrayRef<unsigned> Mutants,
                                         std::vector<PlaceboRun> &Runs);

} // namespace fep

#endif
