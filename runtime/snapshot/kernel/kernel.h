// The kernel as the program sees it. What a system call changes lies in one
// page that snapshots hold, and a call that is not modelled ends the run.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_KERNEL_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_KERNEL_H

#include "runtime/snapshot/core/memory.h"

enum { FEP_DESCRIPTORS = 32, FEP_SIGNALS = 64 };

struct fep_kernel {
  uint64_t output_size;
  uint64_t heap_end, mappings_end;
  uint64_t blocked_signals;
  // Calls whose answers vary, so that no state after one repeats an earlier
  // one.
  uint64_t varying_answers;
  // `swapcontext` does, and its stacks may lie inside the first.
  bool has_masked_signals;
  struct fep_descriptor {
    uint64_t file; // From 1; or 0 if it is closed.
    uint64_t offset;
  } descriptors[FEP_DESCRIPTORS];
  struct fep_signal_action actions[FEP_SIGNALS];
};

static struct fep_kernel *const fep_kernel =
    (struct fep_kernel *)FEP_KERNEL_PAGE;

// Also takes in the program's memory and its standard streams.
void __fep_start_kernel(const struct fep_state *state);

// The program's buffer, which must allow `protection`: a call that fails half
// way is not modelled.
static inline void *fep_buffer(uint64_t address, uint64_t size,
                               int protection) {
  if (!__fep_allows(address, size, protection))
    fep_doubt(FEP_UNKNOWN_CALL);
  return (void *)address;
}

#endif
