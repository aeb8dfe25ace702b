// The modelled kernel, which the program sees in place of the real one. All
// that a system call can change, apart from the program's memory, lies in one
// page. Snapshots hold that page, so a restore undoes the calls too.
//
// system_calls.c lists the calls that are modelled, and says how to add one.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_KERNEL_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_KERNEL_H

#include "runtime/snapshot/core/memory.h"

enum { FEP_DESCRIPTORS = 32, FEP_SIGNALS = 64 };

struct fep_kernel {
  uint64_t output_size; // The bytes written to standard output.
  uint64_t heap_end, mappings_end;
  uint64_t blocked_signals;
  // Counts the calls whose answers vary, such as `getrandom`. The count keeps a
  // state after such a call from equalling a state before it.
  uint64_t varying_answers;
  // The program has called `sigprocmask`, as `swapcontext` does. Such a program
  // may keep other stacks inside the main one, so what lies below the stack
  // pointer need not be dead.
  bool has_masked_signals;
  // Each descriptor has an offset of its own. That is right only while no call
  // such as `dup` is modelled, which would make two descriptors share one.
  struct fep_descriptor {
    uint64_t file; // A file of files.c, from 1; or 0 if closed.
    uint64_t offset;
  } descriptors[FEP_DESCRIPTORS];
  struct fep_signal_action actions[FEP_SIGNALS];
};

static struct fep_kernel *const fep_kernel =
    (struct fep_kernel *)FEP_KERNEL_PAGE;

// Sets the model up from the process's memory, standard streams and signals.
void __fep_start_kernel(const struct fep_state *state);

// Returns a pointer to a buffer that the program has passed. Doubts the run
// unless all of the buffer has `protection`, since a call that fails half way
// is not modelled.
static inline void *fep_buffer(uint64_t address, uint64_t size,
                               int protection) {
  if (!__fep_allows(address, size, protection))
    fep_doubt(FEP_UNKNOWN_CALL);
  return (void *)address;
}

#endif
