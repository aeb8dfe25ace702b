#include "runtime/fork/files.h"

#include "runtime/machine.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

// Below 64, where the kernel's descriptor table would need its own allocation.
enum { LOG = 62, OUTPUT = 63 };

// One call finds the open descriptors: the others come back as POLLNVAL.
static uint64_t open_descriptors(void) {
  struct pollfd all[FEP_PROGRAM_DESCRIPTORS];
  for (int i = 0; i < FEP_PROGRAM_DESCRIPTORS; i++)
    all[i] = (struct pollfd){.fd = i};
  struct timespec no_wait = {0};
  if (FEP_SYSCALL(ppoll, all, FEP_PROGRAM_DESCRIPTORS, &no_wait) < 0)
    __fep_refuse();
  uint64_t open = 0;
  for (int i = 0; i < FEP_PROGRAM_DESCRIPTORS; i++)
    if (!(all[i].revents & POLLNVAL))
      open |= 1UL << i;
  return open;
}

bool __fep_take_descriptors(const struct fep_state *state) {
  if (open_descriptors() != 7)
    return false;
  const int log = __fep_open(state, FEP_LOG_FILE, "", O_WRONLY | O_APPEND);
  return log >= 0 && FEP_SYSCALL(dup3, log, LOG) == LOG &&
         FEP_SYSCALL(close, log) == 0 &&
         FEP_SYSCALL(dup3, STDOUT_FILENO, OUTPUT) == OUTPUT;
}

void __fep_log(const struct fep_event *event, const uint32_t *variants) {
  const size_t size = event->variant_count * sizeof *variants;
  const struct iovec parts[] = {{(void *)event, sizeof *event},
                                {(void *)variants, size}};
  if (FEP_SYSCALL(writev, LOG, parts, 2) != (long)(sizeof *event + size))
    __fep_refuse();
}

void __fep_show_life(void) { FEP_SYSCALL(utimensat, LOG); }

uint32_t __fep_compare_output(const struct fep_state *state, uint64_t *offset) {
  const char *expected = fep_session_array(state, state->session->output);
  const uint64_t size = state->session->output_size;
  char buffer[512];
  long count;
  do {
    count = FEP_SYSCALL(pread64, OUTPUT, buffer, sizeof buffer, *offset);
    if (count < 0)
      __fep_refuse();
    const uint64_t start = *offset;
    *offset += count;
    if (*offset > size)
      return FEP_WRONG_BYTE;
    for (long i = 0; i < count; i++)
      if (buffer[i] != expected[start + i])
        return FEP_WRONG_BYTE;
  } while (count == sizeof buffer);
  return *offset == size ? FEP_WHOLE_OUTPUT : 0;
}

void __fep_cut_output(uint64_t size) {
  if (FEP_SYSCALL(ftruncate, OUTPUT, size) != 0)
    __fep_refuse();
}

void __fep_save_offsets(struct fep_offsets *offsets) {
  offsets->count = 0;
  for (uint64_t open = open_descriptors(); open; open &= open - 1) {
    const int descriptor = __builtin_ctzl(open);
    const long offset = FEP_SYSCALL(lseek, descriptor, 0, SEEK_CUR);
    // What a group reads from a pipe cannot be put back.
    if (offset < 0)
      __fep_refuse();
    offsets->files[offsets->count].descriptor = descriptor;
    offsets->files[offsets->count++].offset = offset;
  }
}

void __fep_restore_offsets(const struct fep_offsets *offsets) {
  for (unsigned i = 0; i < offsets->count; i++)
    if (FEP_SYSCALL(lseek, offsets->files[i].descriptor,
                    offsets->files[i].offset, SEEK_SET) < 0)
      __fep_refuse();
}
