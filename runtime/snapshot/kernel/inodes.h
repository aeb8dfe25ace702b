// Files as the current run has them: a real one as it is until the run changes
// it, and from then on in `fep_disk`.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_INODES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_INODES_H

#include "runtime/snapshot/kernel/real_files.h"

static inline bool fep_is_changed(fep_inode_id inode) {
  return fep_kernel->has_changed_files && fep_disk->inodes[inode].mode;
}

static inline mode_t fep_mode_of(fep_inode_id inode) {
  return fep_is_changed(inode) ? fep_disk->inodes[inode].mode
                               : __fep_real_status(inode)->st_mode;
}

// The inode's state, for the caller to change.
struct fep_inode *__fep_change(fep_inode_id inode);
// Like `__fep_change`, and stamps the inode as modified.
struct fep_inode *__fep_modify(fep_inode_id inode);

// Makes an inode with no name. `parent` is 0 for a pipe.
fep_inode_id __fep_make_inode(mode_t mode, fep_inode_id parent);
// Frees a made inode, if it has no name, opening or map left.
void __fep_release(fep_inode_id inode);

// Returns what `access` does for `mode`. Doubts the run where the answer
// depends on a privilege.
long __fep_access(fep_inode_id inode, int mode);
// Doubts the run unless the inode is the user's, and can really be written. The
// sandbox may be why it cannot, and only a real run tells that.
void __fep_require_owned(fep_inode_id inode);
void __fep_require_writable(fep_inode_id inode);

// The real inode that lies on the same file system.
fep_inode_id __fep_real_ancestor(fep_inode_id inode);

void __fep_status_of(fep_inode_id inode, struct stat *status);

uint64_t __fep_size_of(fep_inode_id inode);
// Of a file or a link.
struct fep_range __fep_contents(fep_inode_id inode);

// These change a file's contents. A gap reads as zeros.
void __fep_resize(fep_inode_id inode, uint64_t size);
void __fep_write_at(fep_inode_id inode, uint64_t offset, const char *bytes,
                    uint64_t size);

#endif
