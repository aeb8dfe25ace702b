// Turns a take that kills into as little text as will do.

#ifndef FEP_GENERATE_PATCH_TRIMMING_H
#define FEP_GENERATE_PATCH_TRIMMING_H

#include "generate/patch/Stage.h"
#include "generate/scenario/CaseText.h"

namespace fep {

std::vector<unsigned> killsOf(const Showing &Shown);

/// Few assertions that kill all the mutants of \p Shown.
Addition additionOf(const Showing &Shown, bool IsInPlace);

/// Moves from \p Shown to the result the kills for which assertions in the case
/// itself are enough.
Showing takeKillsInPlace(Showing &Shown, const Repertoire &All);

/// A take with fewer steps and plainer literals that has all the kills of
/// \p Start, and does not leak.
llvm::Expected<Showing> trimmed(Sandbox &Box, const Stage &On,
                                const Repertoire &All, const Showing &Start);

} // namespace fep

#endif
