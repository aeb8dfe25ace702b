// The program's files: inputs are read from memory, and standard output is
// compared with the original's as it is written. The functions that return
// `long` return what their system call would, with -errno for a failure.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_FILES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_FILES_H

#include "runtime/snapshot/kernel/kernel.h"

// Puts the three standard streams into the model.
void __fep_take_streams(const struct fep_state *state);

// Whether the run has written all that the original did.
bool __fep_has_whole_output(void);

long __fep_open_input(int folder, uint64_t path, int flags);
long __fep_close(unsigned descriptor);
// If `offset` is null, this reads at the descriptor's own offset, and moves it.
long __fep_read(unsigned descriptor, uint64_t buffer, uint64_t size,
                const uint64_t *offset);
// A byte of output that is not the original's ends the run.
long __fep_write(unsigned descriptor, uint64_t buffer, uint64_t size);
long __fep_seek(unsigned descriptor, int64_t distance, int origin);
// These stand for `fstat`, `ioctl`, and `fcntl` with F_GETFL.
long __fep_describe(unsigned descriptor, uint64_t buffer);
long __fep_control(unsigned descriptor, unsigned request);
long __fep_flags_of(unsigned descriptor);

#endif
