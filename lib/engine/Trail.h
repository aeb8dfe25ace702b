// Where a test's mutants went, beside where the original goes.

#ifndef FEP_ENGINE_TRAIL_H
#define FEP_ENGINE_TRAIL_H

#include "execute/Sandbox.h"
#include "runtime/abi.h"
#include <set>

namespace fep {

/// The track of a mutant's function, and one that the mutant left and the
/// original does not.
using Stray = std::pair<uint16_t, uint16_t>;

/// In place of the second: the mutant may have read files that were not seen.
inline constexpr uint16_t Unwatched = FEP_TRACKS;

struct Trail {
  std::set<Stray> Strays;
  Reads Read;

  void add(const Reads &More) {
    for (const auto &[Path, IsOpened] : More)
      Read[Path] |= IsOpened;
  }
  void operator+=(const Trail &Other) {
    Strays.insert(Other.Strays.begin(), Other.Strays.end());
    add(Other.Read);
  }
  void serialize(auto &Archive) { Archive(Strays, Read); }
};

} // namespace fep

#endif
