#include "runtime/stack.h"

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

void __fep_deepen_stack(void) {
  struct rlimit limit = {0};
  FEP_SYSCALL(getrlimit, RLIMIT_STACK, &limit);
  if (limit.rlim_cur >= FREE_SIZE)
    return;
  limit.rlim_cur = FREE_SIZE;
  FEP_SYSCALL(setrlimit, RLIMIT_STACK, &limit);
}
