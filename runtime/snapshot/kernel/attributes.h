// The system calls that ask about a file or set its attributes, by a path or by
// a descriptor.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_ATTRIBUTES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_ATTRIBUTES_H

#include "runtime/snapshot/kernel/kernel.h"

// These return the inode that a call means, or -errno. `flags` may have
// AT_SYMLINK_NOFOLLOW and AT_EMPTY_PATH.
long __fep_inode_of(unsigned descriptor);
long __fep_inode_at(int folder, uint64_t path, int flags);

// Whether the path lies in /proc, which the model lacks. The real kernel can
// answer a question about it, unless that is about the process: this then
// doubts the run.
bool __fep_is_for_real_kernel(uint64_t path);

// These take such an inode, and pass its error on.
long __fep_status(long inode, uint64_t buffer);
long __fep_check_access(long inode, int mode);
long __fep_read_link(long inode, uint64_t buffer, int size);
long __fep_set_mode(long inode, unsigned mode);
long __fep_set_owner(long inode, uint32_t user, uint32_t group);
long __fep_set_times(long inode, uint64_t times);

#endif
