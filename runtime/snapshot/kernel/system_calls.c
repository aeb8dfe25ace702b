// The system calls that the engine models. After any other call the run is in
// doubt: it gives no verdict, and its group goes to a slower engine.
//
// To model another call, add a case to `__fep_on_system_call`, which returns
// what the real call would. The case depends on what the call changes:
//
//   - Nothing but a buffer for its result: pass the call on with `ask_kernel`,
//     or with `ask_about` if it takes a path. If two calls can give different
//     answers, also count it in `varying_answers`.
//   - State of the process: keep that state in `struct fep_kernel`, so that a
//     restore undoes the change, and do not call the real kernel. files.c,
//     heap.c and signals.c do so. Read the state's first value from the real
//     kernel in `__fep_start_kernel`. Check that the call breaks nothing that
//     the other modelled calls assume; kernel.h notes such assumptions.
//   - Anything that other processes can see: it cannot be modelled.
//
// Reach the program's buffers through `fep_buffer`, and call `fep_doubt` for
// arguments that the model does not cover. Then use the call in
// test/snapshot/system-calls.c, and list it in docs/snapshots.md. The fork
// engine has its own list, in runtime/fork/filter.c.

#define _GNU_SOURCE
#include "runtime/snapshot/kernel/kernel.h"

#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/kernel/heap.h"
#include "runtime/snapshot/kernel/signals.h"
#include "runtime/text.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/uio.h>
#include <sys/utsname.h>

void __fep_start_kernel(const struct fep_state *state) {
  _Static_assert(sizeof *fep_kernel <= FEP_PAGE_SIZE, "it has one page");
  __fep_start_heap(__fep_learn_memory());
  __fep_take_streams(state);
  __fep_take_signals();
}

// With one thread and no timer, nothing can end a wait.
static long use_futex(const uint64_t *a) {
  if ((int)a[1] == FUTEX_WAKE_PRIVATE)
    return 0;
  if ((int)a[1] != FUTEX_WAIT_PRIVATE || a[3] || a[0] % 4)
    fep_doubt(FEP_UNKNOWN_CALL);
  if (*(uint32_t *)fep_buffer(a[0], 4, PROT_READ) != (uint32_t)a[2])
    return -EAGAIN;
  __fep_end_run(FEP_ENDLESS, 0);
}

static long write_parts(unsigned descriptor, uint64_t list, uint64_t count) {
  if (count == 0 || count > UIO_MAXIOV)
    fep_doubt(FEP_UNKNOWN_CALL);
  const struct iovec *parts =
      fep_buffer(list, count * sizeof *parts, PROT_READ);
  for (uint64_t i = 0; i < count; i++)
    fep_buffer((uint64_t)parts[i].iov_base, parts[i].iov_len, PROT_READ);
  long total = 0;
  for (uint64_t i = 0; i < count && total >= 0; i++)
    total +=
        __fep_write(descriptor, (uint64_t)parts[i].iov_base, parts[i].iov_len);
  return total;
}

// Makes the real call, which must change nothing but the `size` bytes at
// `result`.
static long ask_kernel(long number, const uint64_t *a, uint64_t result,
                       uint64_t size) {
  fep_buffer(result, size, PROT_WRITE);
  // On a cold page, the kernel would fail the call and raise no signal.
  for (uint64_t at = result; at - result < size; at = fep_page_end(at + 1))
    __fep_heat(at);
  const long answer = __fep_syscall((long)a[0], (long)a[1], (long)a[2],
                                    (long)a[3], (long)a[4], (long)a[5], number);
  // The kernel also fails on a page whose reads are watched.
  if (answer == -EFAULT)
    fep_doubt(FEP_UNKNOWN_CALL);
  return answer;
}

// Like `ask_kernel`, but doubts the run if `path` asks /proc about the process.
static long ask_about(uint64_t path, long number, const uint64_t *a,
                      uint64_t result, uint64_t size) {
  const long answer = ask_kernel(number, a, result, size);
  if (answer != -EINVAL && path && fep_is_about_process((const char *)path))
    fep_doubt(FEP_UNKNOWN_CALL);
  return answer;
}

static long describe_at(const uint64_t *a) {
  if ((int)a[0] == AT_FDCWD)
    return ask_about(a[1], SYS_newfstatat, a, a[2], sizeof(struct stat));
  if ((int)a[3] != AT_EMPTY_PATH || *(char *)fep_buffer(a[1], 1, PROT_READ))
    fep_doubt(FEP_UNKNOWN_CALL);
  return __fep_describe(a[0], a[2]);
}

long __fep_on_system_call(long number, const uint64_t *arguments) {
  const uint64_t *a = arguments;
  fep_core->last_call = number;
  fep_core->last_path = a[1];
  switch (number) {
  case SYS_exit:
  case SYS_exit_group:
    __fep_end_run(FEP_EXITED, (uint8_t)a[0]);

  case SYS_openat:
    return __fep_open_input((int)a[0], a[1], (int)a[2]);
  case SYS_close:
    return __fep_close(a[0]);
  case SYS_read:
    return __fep_read(a[0], a[1], a[2], NULL);
  case SYS_pread64:
    return __fep_read(a[0], a[1], a[2], &a[3]);
  case SYS_write:
    return __fep_write(a[0], a[1], a[2]);
  case SYS_writev:
    return write_parts(a[0], a[1], a[2]);
  case SYS_lseek:
    return __fep_seek(a[0], (int64_t)a[1], (int)a[2]);
  case SYS_fstat:
    return __fep_describe(a[0], a[1]);
  case SYS_newfstatat:
    return describe_at(a);
  case SYS_ioctl:
    return __fep_control(a[0], a[1]);
  case SYS_fcntl:
    if ((int)a[1] != F_GETFL)
      break;
    return __fep_flags_of(a[0]);

  case SYS_brk:
    return __fep_set_break(a[0]);
  case SYS_mmap:
    return __fep_map_memory(a[1], (int)a[2], (int)a[3]);
  case SYS_munmap:
    return __fep_unmap(a[0], a[1]);
  case SYS_mremap:
    return __fep_remap(a[0], a[1], a[2], (int)a[3]);

  case SYS_rt_sigaction:
    return __fep_set_action((int)a[0], a[1], a[2]);
  case SYS_rt_sigprocmask:
    return __fep_set_mask(a[0], a[1], a[2]);
  case SYS_tgkill:
    __fep_raise((int)a[0], (int)a[1], (int)a[2]);
  case SYS_futex:
    return use_futex(a);

  case SYS_access:
    return ask_about(a[0], number, a, 0, 0);
  case SYS_getpid:
  case SYS_gettid:
  case SYS_getuid:
  case SYS_geteuid:
  case SYS_getgid:
  case SYS_getegid:
    return ask_kernel(number, a, 0, 0);
  case SYS_getcwd:
    return ask_kernel(number, a, a[0], a[1]);
  case SYS_getrandom:
    fep_kernel->varying_answers++;
    return ask_kernel(number, a, a[0], a[1]);
  case SYS_readlink:
    return ask_about(a[0], number, a, a[1], a[2]);
  case SYS_sysinfo:
    fep_kernel->varying_answers++;
    return ask_kernel(number, a, a[0], sizeof(struct sysinfo));
  case SYS_uname:
    return ask_kernel(number, a, a[0], sizeof(struct utsname));

  case SYS_clone:
  case SYS_clone3:
  case SYS_fork:
  case SYS_vfork:
  case SYS_execve:
  case SYS_pipe2:
    fep_doubt(FEP_STARTS_TASK);
  default:
    break;
  }
  fep_doubt(FEP_UNKNOWN_CALL);
}
