#define _GNU_SOURCE
#include "runtime/snapshot/kernel/pipes.h"

#include "runtime/snapshot/core/forecasts.h"
#include "runtime/snapshot/kernel/clocks.h"
#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/inodes.h"
#include "runtime/snapshot/kernel/signals.h"
#include <asm/ioctls.h>
#include <errno.h>
#include <poll.h>

enum {
  // Linux has 16 pages for a pipe. It leaves each at least half full, but for
  // the first and the last.
  SURE_TO_FIT = 14 * FEP_PAGE_SIZE / 2,
  // The size that any user may give a pipe.
  LARGEST_PIPE = 1 << 20,
  POLL_MS = 10,
};

long __fep_make_pipe(uint64_t ends, int flags) {
  fep_require(!(flags & ~(O_CLOEXEC | O_NONBLOCK)));
  const fep_inode_id pipe = __fep_make_inode(S_IFIFO | S_IRUSR | S_IWUSR, 0);
  int descriptors[2];
  descriptors[0] = (int)__fep_add_opening(pipe, flags | O_RDONLY);
  descriptors[1] = (int)__fep_add_opening(pipe, flags | O_WRONLY);
  fep_put(ends, descriptors, sizeof descriptors);
  return 0;
}

static bool has_end(fep_inode_id pipe,
                    bool (*is_end)(const struct fep_opening *)) {
  for (size_t i = 0; i < FEP_DESCRIPTORS; i++)
    if (fep_kernel->openings[i].inode == pipe &&
        is_end(&fep_kernel->openings[i]))
      return true;
  return false;
}

long __fep_read_pipe(const struct fep_opening *opening, uint64_t buffer,
                     uint64_t size) {
  const fep_inode_id pipe = opening->inode;
  const bool is_inherited = fep_is_real_inode(pipe);
  // What such a read gets depends on how far the writer has come.
  fep_require(!is_inherited || !(opening->flags & O_NONBLOCK));
  const struct fep_range all =
      is_inherited ? __fep_real_contents(pipe) : __fep_contents(pipe);
  struct fep_inode *state = __fep_change(pipe);
  const uint64_t left = all.size - state->taken;
  if (size && !left && !is_inherited && has_end(pipe, fep_can_write)) {
    if (opening->flags & O_NONBLOCK)
      return -EAGAIN;
    __fep_block_for_ever();
  }
  size = size < left ? size : left;
  fep_put(buffer, (const char *)all.start + state->taken, size);
  state->taken += size;
  if (!is_inherited && size == left)
    state->taken = state->size = 0;
  return (long)size;
}

long __fep_write_pipe(const struct fep_opening *opening, const char *bytes,
                      uint64_t size) {
  const fep_inode_id pipe = opening->inode;
  if (size == 0)
    return 0;
  struct fep_inode *state = __fep_change(pipe);
  if (fep_is_real_inode(pipe)) {
    fep_require(!(opening->flags & O_NONBLOCK));
    state->written = fep_mix_bytes(state->written, bytes, size);
    return (long)size;
  }
  if (!has_end(pipe, fep_can_read)) {
    __fep_send(SIGPIPE);
    return -EPIPE;
  }
  fep_require(state->size - state->taken + size <= SURE_TO_FIT);
  __fep_write_at(pipe, state->size, bytes, size);
  return (long)size;
}

static int count_queued(int descriptor) {
  int count = 0;
  FEP_SYSCALL(ioctl, descriptor, FIONREAD, &count);
  return count;
}

// The writer may be a program that is itself being forecast, or one that waits
// for an answer from this one.
static bool await_last_writer(int descriptor, long room) {
  struct pollfd hang_up = {.fd = descriptor};
  __fep_begin_idling();
  for (unsigned waited_ms = 0;
       waited_ms < __fep_patience_with_writer_ms() && !hang_up.revents &&
       count_queued(descriptor) < room / 2;
       waited_ms = __fep_is_another_at_work() ? 0 : waited_ms + POLL_MS) {
    FEP_SYSCALL(poll, &hang_up, 1, POLL_MS);
  }
  __fep_end_idling();
  if (!hang_up.revents && count_queued(descriptor) < room / 2)
    __fep_note_dialogue();
  return hang_up.revents & POLLHUP;
}

bool __fep_peek_pipe(int descriptor, struct fep_range *contents) {
  char *bytes = __fep_allocate(LARGEST_PIPE);
  FEP_SYSCALL(fcntl, descriptor, F_SETPIPE_SZ, LARGEST_PIPE);
  const long room = FEP_SYSCALL(fcntl, descriptor, F_GETPIPE_SZ);
  int copy[2];
  if (!await_last_writer(descriptor, room) || FEP_SYSCALL(pipe2, copy, 0) != 0)
    return false;
  const long size = count_queued(descriptor);
  FEP_SYSCALL(fcntl, copy[1], F_SETPIPE_SZ, room);
  const bool is_copied =
      size == 0 ||
      (FEP_SYSCALL(tee, descriptor, copy[1], size, SPLICE_F_NONBLOCK) == size &&
       FEP_SYSCALL(read, copy[0], bytes, LARGEST_PIPE) == size);
  FEP_SYSCALL(close, copy[0]);
  FEP_SYSCALL(close, copy[1]);
  *contents = (struct fep_range){(uint64_t)bytes, size};
  return is_copied;
}
