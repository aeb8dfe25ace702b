// The system calls that open a file, or use an open one. A pool's standard
// output is not kept: it is compared with the original's as it is written.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_FILES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_FILES_H

#include "runtime/snapshot/kernel/kernel.h"

// Call it once the descriptors are in the model.
void __fep_start_files(const struct fep_state *state);

// For a search, whose output is not known before. From now on, the standard
// output is kept in `room`, or is compared with `bytes`.
void __fep_capture_output(char *room, uint64_t size);
void __fep_expect_output(const char *bytes, uint64_t size);

// Whether the run has written all the output that the original did.
bool __fep_has_whole_output(void);

long __fep_open_at(int folder, uint64_t path, int flags, unsigned mode);

// If `offset` is null, these use the opening's own offset, and move it.
long __fep_read(unsigned descriptor, uint64_t buffer, uint64_t size,
                const uint64_t *offset);
// A byte of output that is not the original's ends the run.
long __fep_write(unsigned descriptor, uint64_t buffer, uint64_t size,
                 const uint64_t *offset);

long __fep_seek(unsigned descriptor, int64_t distance, int origin);
long __fep_truncate(fep_inode_id inode, int64_t size);
long __fep_truncate_open(unsigned descriptor, int64_t size);
// For the calls that only tell the kernel how to keep a file, such as `fsync`.
long __fep_advise(unsigned descriptor);
// These stand for `stat` and `ioctl`.
long __fep_describe(fep_inode_id inode, uint64_t buffer);
long __fep_control(unsigned descriptor, unsigned request);

#endif
