// The program's files: inputs are read from memory, and standard output is
// compared with the original's as it is written. Results are the kernel's.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_FILES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_FILES_H

#include "runtime/snapshot/kernel/kernel.h"

void __fep_take_streams(const struct fep_state *state);

bool __fep_has_whole_output(void);

long __fep_open_input(int folder, uint64_t path, int flags);
long __fep_close(unsigned descriptor);
// With no `offset`, it uses and moves the descriptor's.
long __fep_read(unsigned descriptor, uint64_t buffer, uint64_t size,
                const uint64_t *offset);
long __fep_write(unsigned descriptor, uint64_t buffer, uint64_t size);
long __fep_seek(unsigned descriptor, int64_t distance, int origin);
long __fep_describe(unsigned descriptor, uint64_t buffer);
long __fep_control(unsigned descriptor, unsigned request);
long __fep_flags_of(unsigned descriptor);

#endif
