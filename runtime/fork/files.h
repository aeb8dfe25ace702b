// The files that a forked group shares with the process that waits for it:
// standard output, the offsets of open files, and the log.

#ifndef FEP_RUNTIME_FORK_FILES_H
#define FEP_RUNTIME_FORK_FILES_H

#include "runtime/fork/filter.h"
#include "runtime/session.h"

// Whether the process has only the descriptors that `fep` gave it. If so, this
// opens two more for the runtime, out of the program's reach.
bool __fep_take_descriptors(const struct fep_state *state);

// Appends `event` to the log, with its `variant_count` words from `variants`.
void __fep_log(const struct fep_event *event, const uint32_t *variants);

// Tells the supervisor that steps are being taken.
void __fep_show_life(void);

// Compares standard output with the original's from `*offset`, and moves
// `*offset` past what it has read. Returns fep_end_flags.
uint32_t __fep_compare_output(const struct fep_state *state, uint64_t *offset);

// Takes back the output that a group has written beyond `size` bytes.
void __fep_cut_output(uint64_t size);

struct fep_offsets {
  unsigned count;
  struct {
    int descriptor;
    long offset;
  } files[FEP_PROGRAM_DESCRIPTORS];
};

void __fep_save_offsets(struct fep_offsets *offsets);
void __fep_restore_offsets(const struct fep_offsets *offsets);

#endif
