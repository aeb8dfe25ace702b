#define _GNU_SOURCE
#include "runtime/snapshot/kernel/attributes.h"

#include "runtime/snapshot/kernel/clocks.h"
#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/kernel/names.h"
#include "runtime/text.h"
#include <errno.h>
#include <unistd.h>

long __fep_inode_of(unsigned descriptor) {
  const struct fep_opening *opening = __fep_opening_of(descriptor);
  return opening ? opening->inode : -EBADF;
}

long __fep_inode_at(int folder, uint64_t path, int flags) {
  fep_require(
      !(flags & ~(AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH | AT_NO_AUTOMOUNT)));
  if (flags & AT_EMPTY_PATH && !*(char *)fep_buffer(path, 1, PROT_READ))
    return folder == AT_FDCWD ? __fep_current_folder() : __fep_inode_of(folder);
  return __fep_find_inode(folder, path, !(flags & AT_SYMLINK_NOFOLLOW));
}

bool __fep_is_for_real_kernel(uint64_t path) {
  char text[FEP_PATH_SIZE];
  if (__fep_get_path(text, path) < 0)
    return false;
  fep_require(!fep_is_about_process(text));
  return fep_after(text, "/proc/");
}

long __fep_status(long inode, uint64_t buffer) {
  return inode < 0 ? inode : __fep_describe(inode, buffer);
}

long __fep_check_access(long inode, int mode) {
  if (mode & ~(R_OK | W_OK | X_OK))
    return -EINVAL;
  return inode < 0 ? inode : __fep_access(inode, mode);
}

long __fep_read_link(long inode, uint64_t buffer, int size) {
  if (size <= 0 || (inode > 0 && !S_ISLNK(fep_mode_of(inode))))
    return -EINVAL;
  if (inode < 0)
    return inode;
  const struct fep_range target = __fep_contents(inode);
  const uint64_t count =
      target.size < (uint64_t)size ? target.size : (uint64_t)size;
  fep_put(buffer, (const char *)target.start, count);
  return (long)count;
}

static struct fep_inode *change_attributes(fep_inode_id inode) {
  const mode_t mode = fep_mode_of(inode);
  fep_require(S_ISREG(mode) || S_ISDIR(mode) || S_ISLNK(mode));
  __fep_require_owned(inode);
  return __fep_change(inode);
}

// The kernel takes these bits away again on various occasions.
enum { PRIVILEGE_BITS = S_ISUID | S_ISGID };

long __fep_set_mode(long inode, unsigned mode) {
  if (inode < 0)
    return inode;
  fep_require(!(mode & PRIVILEGE_BITS));
  struct fep_inode *state = change_attributes(inode);
  state->mode = (state->mode & S_IFMT) | (mode & ALLPERMS);
  return 0;
}

// Only a call that keeps the owner is modelled.
long __fep_set_owner(long inode, uint32_t user, uint32_t group) {
  if (inode < 0)
    return inode;
  struct stat status;
  __fep_status_of(inode, &status);
  fep_require((user == UINT32_MAX || user == status.st_uid) &&
              (group == UINT32_MAX || group == status.st_gid) &&
              !(status.st_mode & PRIVILEGE_BITS));
  __fep_require_owned(inode);
  return 0;
}

static void set_time(int64_t *time, struct timespec given) {
  if (given.tv_nsec == UTIME_NOW) {
    *time = fep_kernel->file_time;
  } else if (given.tv_nsec != UTIME_OMIT) {
    // File systems differ in the times that they can hold.
    fep_require(fep_is_valid_time(given) && given.tv_sec <= INT32_MAX);
    *time = fep_nanoseconds_of(given);
  }
}

long __fep_set_times(long inode, uint64_t times) {
  struct timespec given[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
  if (times)
    fep_get(given, times, sizeof given);
  if (given[0].tv_nsec == UTIME_OMIT && given[1].tv_nsec == UTIME_OMIT)
    return 0;
  if (inode < 0)
    return inode;
  struct fep_inode *state = change_attributes(inode);
  set_time(&state->accessed, given[0]);
  set_time(&state->modified, given[1]);
  state->has_set_times = true;
  return 0;
}
