// What the model has learnt of the real file system. It asks the kernel each
// question once, and the answer then serves every run.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_REAL_FILES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_REAL_FILES_H

#include "runtime/snapshot/kernel/kernel.h"
#include <sys/stat.h>

void __fep_start_real_files(void);

// The inode that is at `path`, which must not lead through a symbolic link.
fep_inode_id __fep_real_inode_at(const char *path);
// The inode that the process really has open as `descriptor`.
fep_inode_id __fep_real_inode_of(int descriptor);
// Returns the inode with this name in a real folder, or -errno.
long __fep_real_entry(fep_inode_id folder, const char *name);

static inline bool fep_is_real_inode(fep_inode_id inode) {
  return inode < FEP_REAL_INODES;
}

// How many there are so far, with the number 0.
size_t __fep_real_inode_count(void);

const struct stat *__fep_real_status(fep_inode_id inode);
const char *__fep_real_path(fep_inode_id inode);
// The descriptor by which the process inherited it, or -1.
int __fep_real_descriptor(fep_inode_id inode);

// Returns what `access` does for `mode`.
long __fep_real_access(fep_inode_id inode, int mode);

// A file's bytes, a link's target, a folder's entries as `getdents64` gives
// them, or all that will come through an inherited pipe. Doubts the run if they
// cannot be had.
struct fep_range __fep_real_contents(fep_inode_id inode);

#endif
