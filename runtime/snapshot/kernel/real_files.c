#define _GNU_SOURCE
#include "runtime/snapshot/kernel/real_files.h"

#include "runtime/snapshot/kernel/pipes.h"
#include "runtime/text.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MAX_ENTRIES = 16384, MAX_LISTING = 1 << 20 };

struct real_inode {
  struct stat status;
  struct fep_range contents;
  bool is_loaded, is_unfit;
  int descriptor;
  // For each mode of `access`: 0 if not asked, and otherwise 1 + errno.
  uint8_t access[(R_OK | W_OK | X_OK) + 1];
  char path[FEP_PATH_SIZE];
};

struct real_files {
  struct real_inode *inodes;
  size_t inode_count, entry_count;
  struct {
    uint64_t digest; // Of the folder and the name.
    long answer;
  } entries[MAX_ENTRIES];
};

FEP_STATE(FEP_REAL_FILES_AREA, struct real_files);

void __fep_start_real_files(void) {
  self->inodes = __fep_allocate(FEP_REAL_INODES * sizeof *self->inodes);
  self->inode_count = 1;
}

static fep_inode_id add_inode(const struct stat *status, const char *path) {
  for (size_t i = 1; i < self->inode_count; i++)
    if (self->inodes[i].status.st_ino == status->st_ino &&
        self->inodes[i].status.st_dev == status->st_dev)
      return i;
  if (self->inode_count == FEP_REAL_INODES)
    fep_doubt(FEP_NO_ROOM);
  struct real_inode *inode = &self->inodes[self->inode_count];
  fep_copy(&inode->status, status, sizeof *status);
  fep_append(inode->path, path);
  inode->descriptor = -1;
  return self->inode_count++;
}

static long look_at(const char *path) {
  struct stat status;
  const long result =
      FEP_SYSCALL(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW);
  return result < 0 ? result : add_inode(&status, path);
}

fep_inode_id __fep_real_inode_at(const char *path) {
  const long inode = look_at(path);
  fep_require(inode > 0);
  return inode;
}

fep_inode_id __fep_real_inode_of(int descriptor) {
  struct stat status;
  fep_require(FEP_SYSCALL(fstat, descriptor, &status) == 0);
  char path[sizeof "/proc/self/fd/4294967295"];
  fep_append_number(fep_append(path, "/proc/self/fd/"), descriptor);
  const fep_inode_id inode = add_inode(&status, path);
  self->inodes[inode].descriptor = descriptor;
  return inode;
}

long __fep_real_entry(fep_inode_id folder, const char *name) {
  const size_t length = fep_length_of(name);
  const uint64_t digest = fep_mix_bytes(fep_mix(0, folder), name, length);
  for (size_t i = 0; i < self->entry_count; i++)
    if (self->entries[i].digest == digest)
      return self->entries[i].answer;

  const char *above = self->inodes[folder].path;
  if (self->entry_count == MAX_ENTRIES ||
      fep_length_of(above) + 1 + length >= FEP_PATH_SIZE)
    fep_doubt(FEP_NO_ROOM);
  char path[FEP_PATH_SIZE];
  // The supervisor records this spelling, so it has no needless "./".
  char *end = fep_is_same_text(above, ".") ? path : fep_append(path, above);
  fep_append(end == path || end[-1] == '/' ? end : fep_append(end, "/"), name);
  // What lies there is about the engine's process, or changes as it is read.
  fep_require(!fep_is_same_text(path, "/proc"));
  const long answer = look_at(path);
  self->entries[self->entry_count].digest = digest;
  return self->entries[self->entry_count++].answer = answer;
}

size_t __fep_real_inode_count(void) { return self->inode_count; }

const struct stat *__fep_real_status(fep_inode_id inode) {
  return &self->inodes[inode].status;
}

const char *__fep_real_path(fep_inode_id inode) {
  return self->inodes[inode].path;
}

int __fep_real_descriptor(fep_inode_id inode) {
  return self->inodes[inode].descriptor;
}

long __fep_real_access(fep_inode_id inode, int mode) {
  struct real_inode *real = &self->inodes[inode];
  if (!real->access[mode])
    real->access[mode] = 1 - FEP_SYSCALL(faccessat, AT_FDCWD, real->path, mode);
  return 1 - real->access[mode];
}

// A file must end where its size says. One of /sys, for example, does not.
static bool load_file(struct real_inode *real, int descriptor) {
  const uint64_t size = real->status.st_size;
  char byte;
  real->contents = (struct fep_range){
      size ? (uint64_t)__fep_map_file(descriptor, size) : 0, size};
  return (size == 0 || real->contents.start) &&
         FEP_SYSCALL(pread64, descriptor, &byte, 1, size) == 0;
}

static bool load_folder(struct real_inode *real, int descriptor,
                        char *listing) {
  long size = 0, count;
  while ((count = FEP_SYSCALL(getdents64, descriptor, listing + size,
                              MAX_LISTING - size)) > 0)
    size += count;
  real->contents = (struct fep_range){(uint64_t)listing, size};
  return count == 0;
}

static bool load_link(struct real_inode *real) {
  char *target = __fep_allocate(FEP_PATH_SIZE);
  const long size =
      FEP_SYSCALL(readlinkat, AT_FDCWD, real->path, target, FEP_PATH_SIZE);
  real->contents = (struct fep_range){(uint64_t)target, size};
  return size > 0 && size < FEP_PATH_SIZE;
}

static bool load(struct real_inode *real) {
  const mode_t mode = real->status.st_mode;
  if (S_ISLNK(mode))
    return load_link(real);
  if (S_ISFIFO(mode))
    return __fep_peek_pipe(real->descriptor, &real->contents);
  char *listing = S_ISDIR(mode) ? __fep_allocate(MAX_LISTING) : NULL;
  const int descriptor =
      (int)FEP_SYSCALL(openat, AT_FDCWD, real->path, O_RDONLY);
  const bool is_loaded =
      descriptor >= 0 && (listing ? load_folder(real, descriptor, listing)
                                  : load_file(real, descriptor));
  FEP_SYSCALL(close, descriptor);
  return is_loaded;
}

struct fep_range __fep_real_contents(fep_inode_id inode) {
  struct real_inode *real = &self->inodes[inode];
  if (!real->is_loaded) {
    real->is_unfit = !load(real);
    real->is_loaded = true;
  }
  fep_require(!real->is_unfit);
  return real->contents;
}
