// The program's descriptors, and the openings that they stand for.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_DESCRIPTORS_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_DESCRIPTORS_H

#include "runtime/snapshot/kernel/kernel.h"
#include <fcntl.h>

// Puts the process's descriptors into the model, all but the engine's `own`.
void __fep_inherit_descriptors(int own);

// Returns null if the descriptor is closed.
struct fep_opening *__fep_opening_of(unsigned descriptor);

static inline bool fep_can_read(const struct fep_opening *opening) {
  return opening && opening->inode && (opening->flags & O_ACCMODE) != O_WRONLY;
}

static inline bool fep_can_write(const struct fep_opening *opening) {
  return opening && opening->inode && (opening->flags & O_ACCMODE) != O_RDONLY;
}

// Returns the descriptor of a new opening. `flags` may have O_CLOEXEC.
long __fep_add_opening(fep_inode_id inode, int flags);

long __fep_close(unsigned descriptor);
// These stand for `dup3` and `fcntl`.
long __fep_duplicate_to(unsigned descriptor, unsigned copy, int flags);
long __fep_command(unsigned descriptor, int command, uint64_t argument);

#endif
