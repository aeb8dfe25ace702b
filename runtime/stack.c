#include "runtime/stack.h"

#include "runtime/image.h"
#include <elf.h>
#include <linux/mman.h>
#include <sys/resource.h>

// Linux maps nothing within 128 MB of the stack's top, and keeps a gap to it.
enum { FREE_SIZE = 120 << 20 };

__attribute__((section(".data"))) static struct {
  uint64_t limit;
  const void *first_thread;
} watch;

void __fep_watch_stack(void) {
  struct rlimit limit = {0};
  FEP_SYSCALL(getrlimit, RLIMIT_STACK, &limit);
  watch.limit = limit.rlim_cur;
  watch.first_thread = __builtin_thread_pointer();
}

void __fep_note_stack_depth(const struct fep_state *state) {
  // libc keeps its record of a thread at the top of that thread's stack.
  const void *thread = __builtin_thread_pointer();
  const void *top =
      thread == watch.first_thread ? state->auxiliary_vector : thread;
  const uint64_t depth = (uint64_t)top - (uint64_t)__builtin_frame_address(0);
  // A coroutine's stack lies anywhere.
  if (depth > state->session->stack_depth && depth <= watch.limit)
    state->session->stack_depth = depth;
}

// A mutant that recurses without end fills the whole stack, and page faults are
// most of its time. So what lies below the `usual_size` gets huge pages. It is
// mapped at once, and so only where the limit on addresses is far off.
static void use_huge_pages(uint64_t top, uint64_t usual_size) {
  struct rlimit addresses = {0};
  FEP_SYSCALL(getrlimit, RLIMIT_AS, &addresses);
  const uint64_t aligned = ~(uint64_t)(FEP_HUGE_PAGE_SIZE - 1);
  const uint64_t start = (top - FREE_SIZE + 2 * FEP_HUGE_PAGE_SIZE) & aligned;
  const uint64_t end = (top - usual_size) & aligned;
  if (addresses.rlim_cur / 16 < FREE_SIZE || start >= end)
    return;
  // The kernel grows the stack to write its answer, or fails without a signal.
  if (FEP_SYSCALL(getrlimit, RLIMIT_STACK, start) == 0)
    FEP_SYSCALL(madvise, start, end - start, MADV_HUGEPAGE);
}

// Valgrind gives a program a stack of its own making, and reports a write far
// down it as the program's error. It gives no vDSO, which Linux does.
static bool has_kernel_stack(const struct fep_state *state) {
  return __fep_auxiliary_value(state, AT_SYSINFO_EHDR) != 0;
}

void __fep_deepen_stack(const struct fep_state *state) {
  struct rlimit limit = {0};
  FEP_SYSCALL(getrlimit, RLIMIT_STACK, &limit);
  const uint64_t usual_size = limit.rlim_cur;
  if (usual_size >= FREE_SIZE)
    return;
  limit.rlim_cur = FREE_SIZE;
  // The snapshot engine would take the mapping for memory to save.
  if (FEP_SYSCALL(setrlimit, RLIMIT_STACK, &limit) == 0 &&
      state->session->mode != FEP_SNAPSHOT && has_kernel_stack(state))
    use_huge_pages((uint64_t)state->auxiliary_vector, usual_size);
}
