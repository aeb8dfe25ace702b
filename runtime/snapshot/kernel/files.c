#define _GNU_SOURCE
#include "runtime/snapshot/kernel/files.h"

#include <asm/ioctls.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/major.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILES = 1024, MAX_PATH = 512 };

enum kind { INPUT, OUTPUT, NULL_DEVICE };

// A file is really opened only once. It then serves every run that opens the
// same path with the same flags.
struct file {
  enum kind kind;
  int asked_flags, flags;
  const char *bytes;
  struct stat status;
  char path[MAX_PATH];
};

struct files {
  const char *output;
  uint64_t output_size;
  size_t count;
  struct file all[MAX_FILES];
};

FEP_STATE(FEP_FILES_AREA, struct files);

// Returns false unless the file is /dev/null, or a regular file that ends where
// its size says. A file of /proc, for example, has a size of 0 and yet has
// bytes.
static bool load(struct file *file, int descriptor) {
  const struct stat *status = &file->status;
  FEP_SYSCALL(fstat, descriptor, status);
  file->flags = (int)FEP_SYSCALL(fcntl, descriptor, F_GETFL);
  if (S_ISCHR(status->st_mode) && status->st_rdev == (MEM_MAJOR << 8 | 3)) {
    file->kind = NULL_DEVICE;
    return true;
  }
  char byte;
  // Standard output has no name, and is empty outside the model.
  if (!S_ISREG(status->st_mode) || status->st_nlink == 0 ||
      FEP_SYSCALL(pread64, descriptor, &byte, 1, status->st_size) != 0)
    return false;
  file->kind = INPUT;
  return status->st_size == 0 ||
         (file->bytes = __fep_map_file(descriptor, status->st_size));
}

void __fep_take_streams(const struct fep_state *state) {
  self->output = fep_session_array(state, state->session->output);
  self->output_size = state->session->output_size;
  for (int i = 0; i <= STDERR_FILENO; i++) {
    struct file *file = &self->all[self->count++];
    file->asked_flags = -1;
    if (!load(file, i)) {
      if (i != STDOUT_FILENO)
        fep_doubt(FEP_UNSUPPORTED);
      file->kind = OUTPUT;
    }
    if (FEP_SYSCALL(lseek, i, 0, SEEK_CUR) != 0)
      fep_doubt(FEP_UNSUPPORTED);
    fep_kernel->descriptors[i].file = self->count;
  }
}

bool __fep_has_whole_output(void) {
  return fep_kernel->output_size == self->output_size;
}

static const struct file *file_of(unsigned descriptor) {
  const uint64_t number = descriptor < FEP_DESCRIPTORS
                              ? fep_kernel->descriptors[descriptor].file
                              : 0;
  return number ? &self->all[number - 1] : NULL;
}

static bool is_same_path(const char *a, const char *b) {
  while (*a && *a == *b)
    a++, b++;
  return *a == *b;
}

// Returns the file's number, or -errno.
static long find_input(uint64_t path, int flags) {
  if (self->count == MAX_FILES)
    fep_doubt(FEP_NO_ROOM);
  struct file *fresh = &self->all[self->count];
  size_t length = 0;
  do {
    if (length == MAX_PATH)
      fep_doubt(FEP_NO_ROOM);
    if (!__fep_protection_of(path + length))
      return -EFAULT;
    fresh->path[length] = ((const char *)path)[length];
  } while (fresh->path[length++]);
  for (size_t i = 0; i < self->count; i++)
    if (self->all[i].asked_flags == flags &&
        is_same_path(self->all[i].path, fresh->path))
      return (long)i + 1;

  // A named pipe would block.
  const int real =
      (int)FEP_SYSCALL(openat, AT_FDCWD, fresh->path, flags | O_NONBLOCK);
  if (real < 0)
    return real;
  const bool is_loaded = load(fresh, real);
  FEP_SYSCALL(close, real);
  if (!is_loaded)
    fep_doubt(FEP_UNKNOWN_CALL);
  fresh->asked_flags = flags;
  fresh->flags &= ~O_NONBLOCK;
  return (long)++self->count;
}

long __fep_open_input(int folder, uint64_t path, int flags) {
  if (flags & (O_ACCMODE | O_CREAT | O_TRUNC))
    fep_doubt(FEP_WRITES_FILE);
  if (folder != AT_FDCWD || flags & ~(O_CLOEXEC | O_NOCTTY | O_NOFOLLOW))
    fep_doubt(FEP_UNKNOWN_CALL);
  const long number = find_input(path, flags);
  if (number < 0)
    return number;
  for (int i = 0; i < FEP_DESCRIPTORS; i++)
    if (!file_of(i)) {
      fep_kernel->descriptors[i].file = number;
      return i;
    }
  fep_doubt(FEP_NO_ROOM);
}

long __fep_close(unsigned descriptor) {
  if (!file_of(descriptor))
    return -EBADF;
  fep_kernel->descriptors[descriptor] = (struct fep_descriptor){0};
  return 0;
}

long __fep_read(unsigned descriptor, uint64_t buffer, uint64_t size,
                const uint64_t *offset) {
  const struct file *file = file_of(descriptor);
  if (!file || (file->flags & O_ACCMODE) == O_WRONLY)
    return -EBADF;
  uint64_t *own = &fep_kernel->descriptors[descriptor].offset;
  const uint64_t start = offset ? *offset : *own;
  if (file->kind == OUTPUT || (size | start) > INT32_MAX)
    fep_doubt(FEP_UNKNOWN_CALL);
  const uint64_t end = file->status.st_size;
  const uint64_t left = start < end ? end - start : 0;
  size = size < left ? size : left;
  fep_copy(fep_buffer(buffer, size, PROT_WRITE), file->bytes + start, size);
  if (!offset)
    *own += size;
  return (long)size;
}

long __fep_write(unsigned descriptor, uint64_t buffer, uint64_t size) {
  const struct file *file = file_of(descriptor);
  if (!file || (file->flags & O_ACCMODE) == O_RDONLY)
    return -EBADF;
  const char *bytes = fep_buffer(buffer, size, PROT_READ);
  if (file->kind == NULL_DEVICE)
    return (long)size;
  const uint64_t offset = fep_kernel->output_size;
  if (size > self->output_size - offset ||
      !fep_same_bytes(bytes, self->output + offset, size))
    __fep_end_run(FEP_WROTE_WRONG_BYTE, 0);
  fep_kernel->output_size += size;
  return (long)size;
}

long __fep_seek(unsigned descriptor, int64_t distance, int origin) {
  const struct file *file = file_of(descriptor);
  if (!file)
    return -EBADF;
  if (file->kind == NULL_DEVICE && (unsigned)origin <= SEEK_END)
    return 0;
  // File systems differ in how far they let one go.
  if (file->kind != INPUT || (unsigned)origin > SEEK_END ||
      distance > INT32_MAX)
    fep_doubt(FEP_UNKNOWN_CALL);
  uint64_t *offset = &fep_kernel->descriptors[descriptor].offset;
  if (origin != SEEK_SET)
    distance += origin == SEEK_CUR ? (int64_t)*offset : file->status.st_size;
  if (distance < 0)
    return -EINVAL;
  *offset = distance;
  return distance;
}

long __fep_describe(unsigned descriptor, uint64_t buffer) {
  const struct file *file = file_of(descriptor);
  if (!file)
    return -EBADF;
  struct stat *status = fep_buffer(buffer, sizeof *status, PROT_WRITE);
  fep_copy(status, &file->status, sizeof *status);
  if (file->kind == OUTPUT)
    status->st_size = (off_t)fep_kernel->output_size;
  return 0;
}

long __fep_control(unsigned descriptor, unsigned request) {
  if (request != TCGETS && request != TIOCGWINSZ)
    fep_doubt(FEP_UNKNOWN_CALL);
  return file_of(descriptor) ? -ENOTTY : -EBADF;
}

long __fep_flags_of(unsigned descriptor) {
  const struct file *file = file_of(descriptor);
  return file ? file->flags : -EBADF;
}
