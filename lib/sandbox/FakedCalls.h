// The refused calls that the sandbox pretends to carry out.
//
// Programs mostly make these calls just in case, and ignore the result. So a
// refusal is seldom a real hindrance. To find out, a run that seeks hindrances
// is told that such a call has succeeded. The hindrance is real only if the
// other runs, in which the call is refused, behave differently.

#ifndef FEP_SANDBOX_FAKEDCALLS_H
#define FEP_SANDBOX_FAKEDCALLS_H

#include "sandbox/Sandbox.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {
namespace pretended {

inline constexpr const char *Priority = "raising its priority";
inline constexpr const char *RealTime = "running in real time";
inline constexpr const char *MemoryLimit = "raising its limit on memory";
inline constexpr const char *FileLimit =
    "raising its limit on the size of files";
inline constexpr const char *Route = "finding a route to another host";

} // namespace pretended

inline bool isPretended(const Hindrance &Found) {
  using namespace pretended;
  return llvm::is_contained({Priority, RealTime, MemoryLimit, FileLimit, Route},
                            Found.Cause);
}

} // namespace fep

#endif
