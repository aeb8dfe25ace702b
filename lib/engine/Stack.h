// Gives each test as much stack as its measured code needs; see
// runtime/stack.h.
//
// One large stack for all tests would not do. A mutant that recurses without
// end would fill it, and the stacks of threads count against the memory limit.

#ifndef FEP_ENGINE_STACK_H
#define FEP_ENGINE_STACK_H

#include <cstdint>
#include <sys/resource.h>

namespace fep {

/// While this object lives, the processes that are started get a stack of at
/// least `Bytes`. Zero leaves the limit as it is.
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

/// Fits a test's stack to the \p Depth that its original reached, with room to
/// spare for mutants. \p Bytes is the size that the run had, or 0 for the usual
/// size, and is raised if need be. The stack never exceeds \p MemoryLimit, or
/// half of the machine's memory if that is 0.
///
/// After `MayHaveOverflowed`, repeat the run with the new size.
StackFit fitStack(uint64_t &Bytes, uint64_t Depth, uint64_t MemoryLimit);

} // namespace fep

#endif
