#define _GNU_SOURCE
#include "runtime/snapshot/kernel/descriptors.h"

#include "runtime/snapshot/kernel/inodes.h"
#include <errno.h>
#include <linux/kcmp.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

static struct fep_descriptor *const descriptors = fep_kernel->descriptors;
static struct fep_opening *const openings = fep_kernel->openings;

// The earlier descriptor that shares its opening with this one, or -1. The
// offset is all that sharing shows in, and only a plain file has one.
static int twin_of(int descriptor, fep_inode_id inode) {
  for (int other = 0; other < descriptor; other++) {
    if (!descriptors[other].opening || openings[other].inode != inode ||
        !S_ISREG(fep_mode_of(inode)))
      continue;
    const long process = FEP_SYSCALL(getpid);
    const long order =
        FEP_SYSCALL(kcmp, process, process, KCMP_FILE, descriptor, other);
    if (order < 0)
      fep_doubt(FEP_UNSUPPORTED);
    if (order == 0)
      return other;
  }
  return -1;
}

static void take(int descriptor) {
  const fep_inode_id inode = __fep_real_inode_of(descriptor);
  const int twin = twin_of(descriptor, inode);
  descriptors[descriptor] = (struct fep_descriptor){
      1 + (twin < 0 ? descriptor : twin),
      FEP_SYSCALL(fcntl, descriptor, F_GETFD) & FD_CLOEXEC};
  if (twin >= 0)
    return;
  const long offset = FEP_SYSCALL(lseek, descriptor, 0, SEEK_CUR);
  const int flags = (int)FEP_SYSCALL(fcntl, descriptor, F_GETFL);
  if (flags & O_PATH || (S_ISDIR(fep_mode_of(inode)) && offset != 0))
    fep_doubt(FEP_UNSUPPORTED);
  openings[descriptor] =
      (struct fep_opening){inode, true, flags, offset < 0 ? 0 : offset};
}

void __fep_inherit_descriptors(int own) {
  struct pollfd all[FEP_DESCRIPTORS];
  for (int i = 0; i < FEP_DESCRIPTORS; i++)
    all[i] = (struct pollfd){.fd = i};
  // It also fails if the limit on descriptors is below the model's.
  if (FEP_SYSCALL(poll, all, FEP_DESCRIPTORS, 0) < 0)
    fep_doubt(FEP_UNSUPPORTED);
  for (int i = 0; i < FEP_DESCRIPTORS; i++)
    if (i != own && !(all[i].revents & POLLNVAL))
      take(i);
}

struct fep_opening *__fep_opening_of(unsigned descriptor) {
  if (descriptor >= FEP_DESCRIPTORS) {
    fep_require(FEP_SYSCALL(fcntl, descriptor, F_GETFD) == -EBADF);
    return NULL;
  }
  const unsigned number = descriptors[descriptor].opening;
  return number ? &openings[number - 1] : NULL;
}

static long add_descriptor(uint64_t least, const struct fep_opening *opening,
                           bool closes_on_exec) {
  for (uint64_t i = least; i < FEP_DESCRIPTORS; i++)
    if (!descriptors[i].opening) {
      descriptors[i] =
          (struct fep_descriptor){opening - openings + 1, closes_on_exec};
      return (long)i;
    }
  fep_doubt(FEP_NO_ROOM);
}

long __fep_add_opening(fep_inode_id inode, int flags) {
  for (size_t i = 0; i < FEP_DESCRIPTORS; i++)
    if (!openings[i].inode && !openings[i].is_inherited) {
      openings[i] = (struct fep_opening){inode, false, flags & ~O_CLOEXEC, 0};
      return add_descriptor(0, &openings[i], flags & O_CLOEXEC);
    }
  fep_doubt(FEP_NO_ROOM);
}

long __fep_close(unsigned descriptor) {
  struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening)
    return -EBADF;
  const uint8_t number = descriptors[descriptor].opening;
  descriptors[descriptor] = (struct fep_descriptor){0};
  for (size_t i = 0; i < FEP_DESCRIPTORS; i++)
    if (descriptors[i].opening == number)
      return 0;
  const fep_inode_id inode = opening->inode;
  // Another process may share an inherited opening, and so see what is left.
  if (opening->is_inherited)
    opening->inode = 0;
  else
    *opening = (struct fep_opening){0};
  __fep_release(inode);
  return 0;
}

long __fep_duplicate_to(unsigned descriptor, unsigned copy, int flags) {
  fep_require(copy < FEP_DESCRIPTORS && !(flags & ~O_CLOEXEC));
  if (descriptor == copy)
    return -EINVAL;
  const struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening)
    return -EBADF;
  __fep_close(copy);
  return add_descriptor(copy, opening, flags);
}

long __fep_command(unsigned descriptor, int command, uint64_t argument) {
  enum { CAN_BE_SET = O_APPEND | O_NONBLOCK };
  struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening)
    return -EBADF;
  switch (command) {
  case F_DUPFD:
  case F_DUPFD_CLOEXEC:
    return add_descriptor((uint32_t)argument, opening,
                          command == F_DUPFD_CLOEXEC);
  case F_GETFD:
    return descriptors[descriptor].closes_on_exec;
  case F_SETFD:
    descriptors[descriptor].closes_on_exec = argument & FD_CLOEXEC;
    return 0;
  case F_GETFL:
    return opening->flags;
  case F_SETFL:
    fep_require(!(argument & (O_ASYNC | O_DIRECT | O_NOATIME)));
    opening->flags =
        (opening->flags & ~CAN_BE_SET) | ((int)argument & CAN_BE_SET);
    return 0;
  default:
    fep_doubt(FEP_UNKNOWN_CALL);
  }
}
