#include "engine/Stack.h"

#include "sandbox/Spawn.h"
#include <algorithm>
#include <bit>
#include <unistd.h>

namespace fep {

LeastStack::LeastStack(uint64_t Bytes) {
  if (Bytes == 0 || getrlimit(RLIMIT_STACK, &Usual) != 0)
    return;
  const rlimit Raised = {std::clamp(Bytes, Usual.rlim_cur, Usual.rlim_max),
                         Usual.rlim_max};
  IsRaised = setrlimit(RLIMIT_STACK, &Raised) == 0;
}

LeastStack::~LeastStack() {
  if (IsRaised)
    setrlimit(RLIMIT_STACK, &Usual);
}

StackFit fitStack(uint64_t &Bytes, uint64_t Depth, uint64_t MemoryLimit) {
  constexpr uint64_t Margin = 4;
  const uint64_t Had = std::max(Bytes, stackBytes());
  if (Depth <= Had / Margin)
    return StackFit::Fits;
  const uint64_t Most =
      MemoryLimit ? MemoryLimit
                  : sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2;
  // The depth leaves out the frame that overflowed, which may be large.
  const bool IsFull = Depth > Had - Had / 8;
  if (Had >= Most)
    return IsFull ? StackFit::Overflows : StackFit::Fits;
  Bytes = std::min(Margin * std::bit_ceil(Depth), Most);
  return IsFull ? StackFit::MayHaveOverflowed : StackFit::Fits;
}

} // namespace fep
