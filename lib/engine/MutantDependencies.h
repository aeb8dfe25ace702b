// What the verdicts of a test's mutants depend on, beyond what its original
// does: the other functions that they call, and the files that they read.
// lib/reuse keeps these in the test's footprint.

#ifndef FEP_ENGINE_MUTANTDEPENDENCIES_H
#define FEP_ENGINE_MUTANTDEPENDENCIES_H

#include "contract/abi.h"
#include "sandbox/Sandbox.h"
#include <set>

namespace fep {

/// A call that a mutant makes and the original does not. `first` is the track
/// of the function that holds the mutant, and `second` is the track of the
/// function that was called.
using ExtraCall = std::pair<uint16_t, uint16_t>;

/// As the `second` of an extra call, this says that the mutant may have read
/// files which fep did not see.
inline constexpr uint16_t Unwatched = FEP_TRACKS;

struct MutantDependencies {
  std::set<ExtraCall> ExtraCalls;
  Reads Read;

  void add(const Reads &More) {
    for (const auto &[Path, IsOpened] : More)
      Read[Path] |= IsOpened;
  }
  void operator+=(const MutantDependencies &Other) {
    ExtraCalls.insert(Other.ExtraCalls.begin(), Other.ExtraCalls.end());
    add(Other.Read);
  }
  void serialize(auto &Archive) { Archive(ExtraCalls, Read); }
};

} // namespace fep

#endif
