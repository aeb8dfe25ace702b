#define _GNU_SOURCE
#include "runtime/snapshot/kernel/files.h"

#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/names.h"
#include "runtime/snapshot/kernel/pipes.h"
#include <asm/ioctls.h>
#include <asm/termbits.h>
#include <errno.h>
#include <linux/major.h>
#include <unistd.h>

// The kernel's O_LARGEFILE, which it sets itself. libc's is 0.
enum { LARGE_FILE = 0100000 };

// The minor numbers of the devices that are modelled.
enum device {
  NO_DEVICE,
  NULL_DEVICE = 3,
  ZERO_DEVICE = 5,
  FULL_DEVICE = 7,
  RANDOM_DEVICE = 8,
  URANDOM_DEVICE = 9,
};

struct files {
  fep_inode_id output; // 0 unless it is compared.
  struct fep_range expected;
  bool captures; // The output is written to `expected`, and is not compared.
};

FEP_STATE(FEP_FILES_AREA, struct files);

void __fep_start_files(const struct fep_state *state) {
  fep_kernel->umask = FEP_SYSCALL(umask, 0);
  FEP_SYSCALL(umask, fep_kernel->umask);
  const struct fep_opening *output = __fep_opening_of(STDOUT_FILENO);
  if (state->session->mode != FEP_SNAPSHOT || !output ||
      !S_ISREG(fep_mode_of(output->inode)))
    return;
  if (__fep_size_of(output->inode) != 0)
    fep_doubt(FEP_UNSUPPORTED);
  self->output = output->inode;
  self->expected = (struct fep_range){
      (uint64_t)fep_session_array(state, state->session->output),
      state->session->output_size};
}

void __fep_capture_output(char *room, uint64_t size) {
  self->expected = (struct fep_range){(uint64_t)room, size};
  self->captures = true;
}

void __fep_expect_output(const char *bytes, uint64_t size) {
  self->expected = (struct fep_range){(uint64_t)bytes, size};
  self->captures = false;
}

bool __fep_has_whole_output(void) {
  return fep_kernel->output_size == self->expected.size;
}

// Doubts the run for any other device, and for a socket.
static enum device device_of(fep_inode_id inode) {
  const mode_t mode = fep_mode_of(inode);
  if (S_ISREG(mode) || S_ISDIR(mode) || S_ISFIFO(mode))
    return NO_DEVICE;
  const dev_t minor = __fep_real_status(inode)->st_rdev - (MEM_MAJOR << 8);
  fep_require(S_ISCHR(mode) &&
              (minor == NULL_DEVICE || minor == ZERO_DEVICE ||
               (minor >= FULL_DEVICE && minor <= URANDOM_DEVICE)));
  return minor;
}

static long create(const struct fep_found *place, int flags, unsigned mode) {
  const mode_t own = S_IFREG | (mode & ALLPERMS & ~fep_kernel->umask);
  if ((flags & O_TMPFILE) == O_TMPFILE) {
    if (!place->inode || !S_ISDIR(fep_mode_of(place->inode)))
      return place->inode ? -ENOTDIR : -ENOENT;
    __fep_require_writable(place->inode);
    return __fep_make_inode(own, place->inode);
  }
  if (!(flags & O_CREAT))
    return -ENOENT;
  fep_require(!place->has_slash);
  const fep_inode_id inode = __fep_make_inode(own, place->folder);
  __fep_set_name(place, inode);
  return inode;
}

static long open_existing(const struct fep_found *place, int flags) {
  const fep_inode_id inode = place->inode;
  const mode_t mode = fep_mode_of(inode);
  const bool writes = flags & (O_ACCMODE | O_TRUNC);
  fep_require(!(flags & O_CREAT && place->has_slash));
  if (flags & O_CREAT && flags & O_EXCL)
    return -EEXIST;
  if (flags & O_DIRECTORY && !S_ISDIR(mode))
    return -ENOTDIR;
  if (S_ISLNK(mode))
    return -ELOOP;
  if (S_ISDIR(mode) && (writes || flags & O_CREAT))
    return -EISDIR;
  fep_require(!S_ISFIFO(mode));
  if (device_of(inode) != NO_DEVICE)
    return inode;
  if ((flags & O_ACCMODE) != O_WRONLY) {
    // The sandbox may refuse what the file's mode allows, so it is really
    // opened.
    if (fep_is_real_inode(inode))
      __fep_real_contents(inode);
    fep_require(!fep_is_changed(inode) || __fep_access(inode, R_OK) == 0);
  }
  if (writes)
    __fep_require_writable(inode);
  if (flags & O_TRUNC)
    __fep_resize(inode, 0);
  return inode;
}

long __fep_open_at(int folder, uint64_t path, int flags, unsigned mode) {
  enum {
    ONLY_WHEN_OPENING = O_CREAT | O_EXCL | O_NOCTTY | O_TRUNC,
    MODELLED = ONLY_WHEN_OPENING | O_ACCMODE | O_APPEND | O_CLOEXEC |
               O_NOFOLLOW | O_NONBLOCK | O_TMPFILE | LARGE_FILE,
  };
  const bool is_nameless = flags & O_TMPFILE & ~O_DIRECTORY;
  fep_require(!(flags & ~MODELLED) && (flags & O_ACCMODE) != O_ACCMODE &&
              !(flags & O_CREAT && flags & O_DIRECTORY) &&
              (!is_nameless || (flags & O_DIRECTORY && flags & O_ACCMODE)));
  const bool follows =
      !(flags & O_NOFOLLOW) && !(flags & O_CREAT && flags & O_EXCL);
  struct fep_found place;
  long inode = __fep_find(folder, path, follows, &place);
  if (inode == 0)
    inode = place.inode && !is_nameless ? open_existing(&place, flags)
                                        : create(&place, flags, mode);
  return inode < 0 ? inode
                   : __fep_add_opening(inode, (flags & ~ONLY_WHEN_OPENING) |
                                                  LARGE_FILE);
}

static long read_device(enum device device, uint64_t buffer, uint64_t size) {
  if (device == NULL_DEVICE)
    return 0;
  if (device < RANDOM_DEVICE) {
    fep_zero(fep_buffer(buffer, size, PROT_WRITE), size);
    return (long)size;
  }
  fep_kernel->varying_answers++;
  const uint64_t arguments[6] = {buffer, size};
  fep_require(__fep_ask_kernel(SYS_getrandom, arguments, buffer, size) ==
              (long)size);
  return (long)size;
}

// Returns 0 if `opening` can be used at `offset`. File systems differ in how
// far they let one go.
static long check_transfer(const struct fep_opening *opening, uint64_t size,
                           const uint64_t *offset,
                           bool (*is_allowed)(const struct fep_opening *)) {
  if (offset && (int64_t)*offset < 0)
    return -EINVAL;
  if (opening && offset && S_ISFIFO(fep_mode_of(opening->inode)))
    return -ESPIPE;
  if (!is_allowed(opening))
    return -EBADF;
  fep_require((size | (offset ? *offset : opening->offset)) <= INT32_MAX);
  return 0;
}

long __fep_read(unsigned descriptor, uint64_t buffer, uint64_t size,
                const uint64_t *offset) {
  struct fep_opening *opening = __fep_opening_of(descriptor);
  const long error = check_transfer(opening, size, offset, fep_can_read);
  if (error)
    return error;
  const mode_t mode = fep_mode_of(opening->inode);
  if (S_ISDIR(mode))
    return -EISDIR;
  if (S_ISFIFO(mode))
    return __fep_read_pipe(opening, buffer, size);
  if (!S_ISREG(mode))
    return read_device(device_of(opening->inode), buffer, size);
  fep_require(opening->inode != self->output);
  const struct fep_range all = __fep_contents(opening->inode);
  const uint64_t start = offset ? *offset : opening->offset;
  const uint64_t left = start < all.size ? all.size - start : 0;
  size = size < left ? size : left;
  fep_put(buffer, (const char *)all.start + start, size);
  if (!offset)
    opening->offset += size;
  return (long)size;
}

static long write_output(const char *bytes, uint64_t size) {
  const uint64_t offset = fep_kernel->output_size;
  char *place = (char *)self->expected.start + offset;
  const bool fits = size <= self->expected.size - offset;
  if (self->captures && !fits)
    fep_doubt(FEP_NO_ROOM);
  if (self->captures)
    fep_copy(place, bytes, size);
  else if (!fits || !fep_same_bytes(bytes, place, size))
    __fep_end_run(FEP_WROTE_WRONG_BYTE, 0);
  fep_kernel->output_size += size;
  return (long)size;
}

long __fep_write(unsigned descriptor, uint64_t buffer, uint64_t size,
                 const uint64_t *offset) {
  struct fep_opening *opening = __fep_opening_of(descriptor);
  const long error = check_transfer(opening, size, offset, fep_can_write);
  if (error)
    return error;
  const fep_inode_id inode = opening->inode;
  const char *bytes = fep_buffer(buffer, size, PROT_READ);
  if (inode == self->output) {
    fep_require(!offset && opening->flags & O_APPEND);
    return write_output(bytes, size);
  }
  if (S_ISFIFO(fep_mode_of(inode)))
    return __fep_write_pipe(opening, bytes, size);
  const enum device device = device_of(inode);
  if (device != NO_DEVICE || size == 0)
    return device == FULL_DEVICE ? -ENOSPC : (long)size;
  // Linux appends even where it is given an offset.
  uint64_t start = offset ? *offset : opening->offset;
  if (opening->flags & O_APPEND)
    start = __fep_size_of(inode);
  __fep_write_at(inode, start, bytes, size);
  if (!offset)
    opening->offset = start + size;
  return (long)size;
}

long __fep_seek(unsigned descriptor, int64_t distance, int origin) {
  struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening)
    return -EBADF;
  const fep_inode_id inode = opening->inode;
  fep_require((unsigned)origin <= SEEK_END && inode != self->output);
  if (S_ISFIFO(fep_mode_of(inode)))
    return -ESPIPE;
  if (device_of(inode) != NO_DEVICE)
    return 0;
  fep_require(distance <= INT32_MAX &&
              (origin != SEEK_END || !S_ISDIR(fep_mode_of(inode))));
  if (origin != SEEK_SET)
    distance +=
        (int64_t)(origin == SEEK_CUR ? opening->offset : __fep_size_of(inode));
  if (distance < 0)
    return -EINVAL;
  opening->offset = distance;
  return distance;
}

long __fep_truncate(fep_inode_id inode, int64_t size) {
  fep_require(size >= 0 && inode != self->output);
  if (!S_ISREG(fep_mode_of(inode)))
    return S_ISDIR(fep_mode_of(inode)) ? -EISDIR : -EINVAL;
  __fep_require_writable(inode);
  __fep_resize(inode, size);
  return 0;
}

long __fep_truncate_open(unsigned descriptor, int64_t size) {
  const struct fep_opening *opening = __fep_opening_of(descriptor);
  if (size < 0 || (opening && !fep_can_write(opening)))
    return -EINVAL;
  return opening ? __fep_truncate(opening->inode, size) : -EBADF;
}

long __fep_advise(unsigned descriptor) {
  const struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening)
    return -EBADF;
  const mode_t mode = fep_mode_of(opening->inode);
  fep_require(S_ISREG(mode) || S_ISDIR(mode));
  return 0;
}

long __fep_describe(fep_inode_id inode, uint64_t buffer) {
  struct stat status;
  __fep_status_of(inode, &status);
  if (inode == self->output)
    status.st_size = (off_t)fep_kernel->output_size;
  fep_put(buffer, &status, sizeof status);
  return 0;
}

long __fep_control(unsigned descriptor, unsigned request) {
  const struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening)
    return -EBADF;
  if (request == FIOCLEX || request == FIONCLEX)
    return __fep_command(descriptor, F_SETFD, request == FIOCLEX);
  fep_require(request == TCGETS || request == TCGETS2 || request == TIOCGWINSZ);
  return device_of(opening->inode) >= RANDOM_DEVICE ? -EINVAL : -ENOTTY;
}
