// Gives each test as much stack as its measured code needs; see
// runtime/stack.h.
//
// A large stack for all would not do. A mutant that recurses without end would
// fill it, and the stacks of threads count against the memory limit.

#ifndef FEP_ENGINE_STACK_H
#define FEP_ENGINE_STACK_H

#include <cstdint>
#include <sys/resource.h>

namespace fep {

/// The runs that start while it lives get at least so much stack.
class LeastStack {
public:
  explicit LeastStack(uint64_t Bytes);
  ~LeastStack();
  LeastStack(const LeastStack &) = delete;
  LeastStack &operator=(const LeastStack &) = delete;

private:
  rlimit Usual = {};
  bool IsRaised = false;
};

enum class StackFit : uint8_t { Fits, MayHaveOverflowed, Overflows };

/// Raises \p Bytes, the stack that an original had, to suit the \p Depth that
/// it reached and to leave room for mutants. The run is to be repeated if it
/// may have overflowed. \p MemoryLimit is also the most stack, unless it is 0.
StackFit fitStack(uint64_t &Bytes, uint64_t Depth, uint64_t MemoryLimit);

} // namespace fep

#endif
