// Where a test's mutants went, beside where the original goes.

#ifndef FEP_ENGINE_MUTANTDEPENDENCIES_H
#define FEP_ENGINE_MUTANTDEPENDENCIES_H

#include "contract/abi.h"
#include "sandbox/Sandbox.h"
#include <set>

namespace fep {

/// The track of a mutant's function, and one that the mutant left and the
/// original does not.
using ExtraCall = std::pair<uint16_t, uint16_t>;

/// In place of the second: the mutant may have read files that were not seen.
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
