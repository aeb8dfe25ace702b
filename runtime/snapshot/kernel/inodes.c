#define _GNU_SOURCE
#include "runtime/snapshot/kernel/inodes.h"

#include "runtime/snapshot/kernel/clocks.h"
#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BLOCK_SIZE = 512, LEAST_CAPACITY = 64 };

// Far above the numbers that file systems give.
#define FIRST_MADE_NUMBER (1UL << 48)

struct fep_inode *__fep_change(fep_inode_id inode) {
  struct fep_inode *state = &fep_disk->inodes[inode];
  fep_kernel->has_changed_files = true;
  if (state->mode)
    return state;
  const struct stat *real = __fep_real_status(inode);
  state->mode = real->st_mode;
  state->links = real->st_nlink;
  state->size = real->st_size;
  state->accessed = fep_nanoseconds_of(real->st_atim);
  state->modified = fep_nanoseconds_of(real->st_mtim);
  return state;
}

struct fep_inode *__fep_modify(fep_inode_id inode) {
  struct fep_inode *state = __fep_change(inode);
  state->modified = fep_kernel->file_time;
  return state;
}

fep_inode_id __fep_make_inode(mode_t mode, fep_inode_id parent) {
  fep_inode_id inode = FEP_REAL_INODES;
  while (fep_disk->inodes[inode].mode)
    if (++inode == FEP_REAL_INODES + FEP_MADE_INODES)
      fep_doubt(FEP_NO_ROOM);
  // Such a folder hands its group down.
  fep_require(!parent || !(fep_mode_of(parent) & S_ISGID));
  struct fep_inode *state = &fep_disk->inodes[inode];
  state->mode = mode;
  state->parent =
      parent && !S_ISDIR(mode) ? __fep_real_ancestor(parent) : parent;
  state->accessed = fep_kernel->file_time;
  __fep_modify(inode);
  return inode;
}

static bool is_last_on_disk(const struct fep_inode *state) {
  return state->capacity && state->bytes + state->capacity ==
                                fep_disk->bytes + fep_kernel->disk_used;
}

void __fep_release(fep_inode_id inode) {
  struct fep_inode *state = &fep_disk->inodes[inode];
  if (fep_is_real_inode(inode) || state->links || state->constants ||
      inode == fep_kernel->folder)
    return;
  for (size_t i = 0; i < FEP_DESCRIPTORS; i++)
    if (fep_kernel->openings[i].inode == inode)
      return;
  if (is_last_on_disk(state))
    fep_kernel->disk_used -= state->capacity;
  fep_zero(state, sizeof *state);
}

long __fep_access(fep_inode_id inode, int mode) {
  const mode_t now = fep_mode_of(inode);
  if (fep_is_real_inode(inode) && now == __fep_real_status(inode)->st_mode)
    return mode == F_OK ? 0 : __fep_real_access(inode, mode);
  if (mode & X_OK && !S_ISDIR(now)) {
    // Not even root may run it. Otherwise, the mount has a say.
    fep_require(!(now & (S_IXUSR | S_IXGRP | S_IXOTH)));
    return -EACCES;
  }
  fep_require(((now & S_IRWXU) >> 6 & mode) == (mode_t)mode);
  return 0;
}

void __fep_require_writable(fep_inode_id inode) {
  if (__fep_access(inode, S_ISDIR(fep_mode_of(inode)) ? W_OK | X_OK : W_OK))
    fep_doubt(FEP_WRITES_FILE);
  fep_core->has_written_files = true;
}

void __fep_require_owned(fep_inode_id inode) {
  if (fep_is_real_inode(inode) &&
      (__fep_real_status(inode)->st_uid != FEP_SYSCALL(geteuid) ||
       __fep_real_access(inode, W_OK) == -EROFS))
    fep_doubt(FEP_WRITES_FILE);
  fep_core->has_written_files = true;
}

fep_inode_id __fep_real_ancestor(fep_inode_id inode) {
  while (!fep_is_real_inode(inode))
    inode = fep_disk->inodes[inode].parent;
  return inode;
}

void __fep_status_of(fep_inode_id inode, struct stat *status) {
  fep_copy(status, __fep_real_status(__fep_real_ancestor(inode)),
           sizeof *status);
  if (!fep_is_changed(inode))
    return;
  const struct fep_inode *state = &fep_disk->inodes[inode];
  if (!fep_is_real_inode(inode)) {
    status->st_ino = FIRST_MADE_NUMBER + inode;
    status->st_uid = FEP_SYSCALL(geteuid);
    status->st_gid = FEP_SYSCALL(getegid);
  }
  status->st_mode = state->mode;
  status->st_nlink = state->links;
  if (S_ISFIFO(state->mode)) {
    status->st_nlink = 1;
    status->st_blksize = FEP_PAGE_SIZE;
  } else if (!S_ISDIR(state->mode)) {
    status->st_size = (off_t)state->size;
    status->st_blocks = (blkcnt_t)(fep_page_end(state->size) / BLOCK_SIZE);
  }
  status->st_atim = fep_timespec_of(state->accessed);
  status->st_mtim = fep_timespec_of(state->modified);
  status->st_ctim = fep_timespec_of(state->has_set_times ? fep_kernel->file_time
                                                         : state->modified);
}

uint64_t __fep_size_of(fep_inode_id inode) {
  return fep_is_changed(inode) ? fep_disk->inodes[inode].size
                               : (uint64_t)__fep_real_status(inode)->st_size;
}

struct fep_range __fep_contents(fep_inode_id inode) {
  if (!fep_is_changed(inode))
    return __fep_real_contents(inode);
  const struct fep_inode *state = &fep_disk->inodes[inode];
  return (struct fep_range){state->capacity || !state->size
                                ? (uint64_t)state->bytes
                                : __fep_real_contents(inode).start,
                            state->size};
}

// Gives the file room of its own for `size` bytes.
static void reserve(fep_inode_id inode, uint64_t size) {
  struct fep_inode *state = &fep_disk->inodes[inode];
  if (size <= state->capacity)
    return;
  struct rlimit limit;
  FEP_SYSCALL(getrlimit, RLIMIT_FSIZE, &limit);
  const bool can_grow = is_last_on_disk(state);
  char *start =
      can_grow ? state->bytes : fep_disk->bytes + fep_kernel->disk_used;
  const uint64_t left = fep_disk->bytes + FEP_DISK_BYTES - start;
  const uint64_t most = left < limit.rlim_cur ? left : limit.rlim_cur;
  if (size > most || state->is_shared)
    fep_doubt(FEP_NO_ROOM);
  if (!can_grow)
    fep_copy(start, (const char *)__fep_contents(inode).start, state->size);
  const uint64_t roomy = 2 * size + LEAST_CAPACITY;
  state->bytes = start;
  state->capacity = roomy < most ? roomy : most;
  fep_kernel->disk_used = start + state->capacity - fep_disk->bytes;
}

// A read-only map is a copy, and would not show the change.
static struct fep_inode *modify_contents(fep_inode_id inode) {
  struct fep_inode *state = __fep_modify(inode);
  fep_require(!state->constants);
  return state;
}

void __fep_resize(fep_inode_id inode, uint64_t size) {
  struct fep_inode *state = modify_contents(inode);
  // The mapped pages past the new end would fault.
  fep_require(size >= state->size || !state->is_shared);
  if (size > state->size) {
    reserve(inode, size);
    fep_zero(state->bytes + state->size, size - state->size);
  }
  state->size = size;
}

void __fep_write_at(fep_inode_id inode, uint64_t offset, const char *bytes,
                    uint64_t size) {
  struct fep_inode *state = modify_contents(inode);
  const uint64_t end =
      offset + size > state->size ? offset + size : state->size;
  reserve(inode, end);
  if (offset > state->size)
    fep_zero(state->bytes + state->size, offset - state->size);
  fep_copy(state->bytes + offset, bytes, size);
  state->size = end;
}
