// The system calls that the engine models. After any other call the run is in
// doubt: it gives no verdict, and its group goes to a slower engine.
//
// To model another call, add a case to one of the functions below, which return
// what the real call would. The case depends on what the call changes:
//
//   - Nothing but a buffer for its result: pass the call on with
//     `__fep_ask_kernel`. If two calls can give different answers, also count
//     it in `varying_answers`. A call that takes a path or a descriptor cannot
//     be passed on, since the real kernel does not know the run's files.
//   - State of the process, or files: keep that state in `fep_kernel` or
//     `fep_disk`, so that a restore undoes the change, and do not call the real
//     kernel. Read the state's first value from the real kernel in
//     `__fep_start_kernel`. If another process could see the state, add it to
//     a digest of changes.h.
//
// Reach the program's buffers through `fep_get`, `fep_put` and `fep_buffer`,
// and use `fep_require` for arguments that the model does not cover. Then use
// the call in test/snapshot/Inputs/call-sequences.c, and list it in
// docs/snapshots.md. The fork engine has its own list, in
// runtime/fork/filter.c.

#define _GNU_SOURCE
#include "runtime/snapshot/kernel/kernel.h"

#include "runtime/snapshot/kernel/attributes.h"
#include "runtime/snapshot/kernel/clocks.h"
#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/file_maps.h"
#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/kernel/folders.h"
#include "runtime/snapshot/kernel/heap.h"
#include "runtime/snapshot/kernel/pipes.h"
#include "runtime/snapshot/kernel/real_files.h"
#include "runtime/snapshot/kernel/signals.h"
#include <errno.h>
#include <linux/futex.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/uio.h>
#include <sys/utsname.h>

// What a function below returns for a call that is not of its kind.
enum { OTHER_CALL = -4096 };

void __fep_start_kernel(const struct fep_state *state, int log) {
  _Static_assert(sizeof *fep_kernel <= FEP_PAGE_SIZE, "it has one page");
  __fep_start_heap(__fep_learn_memory() - sizeof *fep_disk);
  __fep_start_real_files();
  __fep_inherit_descriptors(log);
  __fep_start_files(state);
  __fep_start_clocks();
  __fep_take_signals();
}

long __fep_ask_kernel(long number, const uint64_t *arguments, uint64_t result,
                      uint64_t size) {
  const uint64_t *a = arguments;
  fep_buffer(result, size, PROT_WRITE);
  // On a cold page, the kernel would fail the call and raise no signal.
  for (uint64_t at = result; at - result < size; at = fep_page_end(at + 1))
    __fep_heat(at);
  const long answer = __fep_syscall((long)a[0], (long)a[1], (long)a[2],
                                    (long)a[3], (long)a[4], (long)a[5], number);
  // The kernel also fails on a page whose reads are watched.
  fep_require(answer != -EFAULT);
  return answer;
}

// Stands for `readv` or `writev`.
static long transfer_parts(const uint64_t *a,
                           long (*transfer)(unsigned, uint64_t, uint64_t,
                                            const uint64_t *)) {
  const uint64_t count = a[2];
  fep_require(count > 0 && count <= UIO_MAXIOV);
  const struct iovec *parts =
      fep_buffer(a[1], count * sizeof *parts, PROT_READ);
  for (uint64_t i = 0; i < count; i++)
    fep_buffer((uint64_t)parts[i].iov_base, parts[i].iov_len, PROT_READ);
  // A pipe that the first part has emptied would make the next one wait.
  const long inode = __fep_inode_of(a[0]);
  fep_require(transfer != __fep_read || inode < 0 || fep_is_real_inode(inode) ||
              !S_ISFIFO(fep_disk->inodes[inode].mode));
  long total = 0;
  for (uint64_t i = 0; i < count; i++) {
    const long size =
        transfer(a[0], (uint64_t)parts[i].iov_base, parts[i].iov_len, NULL);
    if (size < 0)
      return size;
    total += size;
  }
  return total;
}

static long use_descriptor(long number, const uint64_t *a) {
  switch (number) {
  case SYS_read:
    return __fep_read(a[0], a[1], a[2], NULL);
  case SYS_write:
    return __fep_write(a[0], a[1], a[2], NULL);
  case SYS_pread64:
    return __fep_read(a[0], a[1], a[2], &a[3]);
  case SYS_pwrite64:
    return __fep_write(a[0], a[1], a[2], &a[3]);
  case SYS_readv:
    return transfer_parts(a, __fep_read);
  case SYS_writev:
    return transfer_parts(a, __fep_write);
  case SYS_close:
    return __fep_close(a[0]);
  case SYS_lseek:
    return __fep_seek(a[0], (int64_t)a[1], (int)a[2]);
  case SYS_fstat:
    return __fep_status(__fep_inode_of(a[0]), a[1]);
  case SYS_ioctl:
    return __fep_control(a[0], a[1]);
  case SYS_fcntl:
    return __fep_command(a[0], (int)a[1], a[2]);
  case SYS_dup:
    return __fep_command(a[0], F_DUPFD, 0);
  case SYS_dup2:
    if ((unsigned)a[0] == (unsigned)a[1])
      return __fep_opening_of(a[0]) ? (long)(unsigned)a[0] : -EBADF;
    return __fep_duplicate_to(a[0], a[1], 0);
  case SYS_dup3:
    return __fep_duplicate_to(a[0], a[1], (int)a[2]);
  case SYS_pipe:
    return __fep_make_pipe(a[0], 0);
  case SYS_pipe2:
    return __fep_make_pipe(a[0], (int)a[1]);
  case SYS_ftruncate:
    return __fep_truncate_open(a[0], (int64_t)a[1]);
  case SYS_fadvise64:
    fep_require((int64_t)a[2] >= 0 && (unsigned)a[3] <= POSIX_FADV_NOREUSE);
    return __fep_advise(a[0]);
  case SYS_fsync:
  case SYS_fdatasync:
    return __fep_advise(a[0]);
  case SYS_fchmod:
    return __fep_set_mode(__fep_inode_of(a[0]), a[1]);
  case SYS_fchown:
    return __fep_set_owner(__fep_inode_of(a[0]), a[1], a[2]);
  case SYS_fchdir:
    return __fep_opening_of(a[0]) ? __fep_enter_folder(__fep_inode_of(a[0]))
                                  : -EBADF;
  case SYS_getdents64:
    return __fep_list_folder(a[0], a[1], a[2]);
  default:
    return OTHER_CALL;
  }
}

static long use_path_at(long number, const uint64_t *a) {
  const int folder = (int)a[0];
  switch (number) {
  case SYS_openat:
    fep_core->last_call = number;
    fep_core->last_path = a[1];
    return __fep_open_at(folder, a[1], (int)a[2], a[3]);
  case SYS_newfstatat:
    return __fep_is_for_real_kernel(a[1])
               ? __fep_ask_kernel(number, a, a[2], sizeof(struct stat))
               : __fep_status(__fep_inode_at(folder, a[1], (int)a[3]), a[2]);
  case SYS_faccessat:
    return __fep_is_for_real_kernel(a[1])
               ? __fep_ask_kernel(number, a, 0, 0)
               : __fep_check_access(__fep_inode_at(folder, a[1], 0), (int)a[2]);
  case SYS_readlinkat:
    return __fep_is_for_real_kernel(a[1])
               ? __fep_ask_kernel(number, a, a[2], (uint32_t)a[3])
               : __fep_read_link(
                     __fep_inode_at(folder, a[1], AT_SYMLINK_NOFOLLOW), a[2],
                     (int)a[3]);
  case SYS_mkdirat:
    return __fep_make_folder(folder, a[1], a[2]);
  case SYS_unlinkat:
    return __fep_remove_name(folder, a[1], (int)a[2]);
  case SYS_renameat:
    return __fep_rename(folder, a[1], (int)a[2], a[3], 0);
  case SYS_renameat2:
    return __fep_rename(folder, a[1], (int)a[2], a[3], (int)a[4]);
  case SYS_linkat:
    return __fep_add_name(folder, a[1], (int)a[2], a[3], (int)a[4]);
  case SYS_symlinkat:
    return __fep_make_link(a[0], (int)a[1], a[2]);
  case SYS_fchmodat:
    return __fep_set_mode(__fep_inode_at(folder, a[1], 0), a[2]);
  case SYS_fchownat:
    return __fep_set_owner(__fep_inode_at(folder, a[1], (int)a[4]), a[2], a[3]);
  case SYS_utimensat:
    fep_require(a[1] || (folder != AT_FDCWD && !(int)a[3]));
    return __fep_set_times(a[1] ? __fep_inode_at(folder, a[1], (int)a[3])
                                : __fep_inode_of(folder),
                           a[2]);
  default:
    return OTHER_CALL;
  }
}

// Makes the call `name` with these arguments.
#define AS(name, ...) use_path_at(SYS_##name, (uint64_t[6]){__VA_ARGS__})

static long use_path(long number, const uint64_t *a) {
  const uint64_t here = AT_FDCWD;
  long inode;
  switch (number) {
  case SYS_open:
    return AS(openat, here, a[0], a[1], a[2]);
  case SYS_creat:
    return AS(openat, here, a[0], O_CREAT | O_WRONLY | O_TRUNC, a[1]);
  case SYS_stat:
    return AS(newfstatat, here, a[0], a[1]);
  case SYS_lstat:
    return AS(newfstatat, here, a[0], a[1], AT_SYMLINK_NOFOLLOW);
  case SYS_access:
    return AS(faccessat, here, a[0], a[1]);
  case SYS_readlink:
    return AS(readlinkat, here, a[0], a[1], a[2]);
  case SYS_mkdir:
    return AS(mkdirat, here, a[0], a[1]);
  case SYS_unlink:
    return AS(unlinkat, here, a[0]);
  case SYS_rmdir:
    return AS(unlinkat, here, a[0], AT_REMOVEDIR);
  case SYS_rename:
    return AS(renameat, here, a[0], here, a[1]);
  case SYS_link:
    return AS(linkat, here, a[0], here, a[1]);
  case SYS_symlink:
    return AS(symlinkat, a[0], here, a[1]);
  case SYS_chmod:
    return AS(fchmodat, here, a[0], a[1]);
  case SYS_chown:
    return AS(fchownat, here, a[0], a[1], a[2]);
  case SYS_truncate:
    inode = __fep_inode_at(AT_FDCWD, a[0], 0);
    return inode < 0 ? inode : __fep_truncate(inode, (int64_t)a[1]);
  case SYS_chdir:
    inode = __fep_inode_at(AT_FDCWD, a[0], 0);
    return inode < 0 ? inode : __fep_enter_folder(inode);
  case SYS_getcwd:
    return __fep_name_current_folder(a[0], a[1]);
  case SYS_umask: {
    const long old = fep_kernel->umask;
    fep_kernel->umask = a[0] & ACCESSPERMS;
    return old;
  }
  default:
    return use_path_at(number, a);
  }
}

static long use_memory(long number, const uint64_t *a) {
  switch (number) {
  case SYS_brk:
    return __fep_set_break(a[0]);
  case SYS_mmap:
    return (a[3] & (MAP_ANONYMOUS | MAP_FIXED)) == MAP_ANONYMOUS
               ? __fep_map_memory(a[1], (int)a[2], (int)a[3])
               : __fep_map_file_for_program(a);
  case SYS_munmap:
    return __fep_unmap_file(a[0], a[1]) ? 0 : __fep_unmap(a[0], a[1]);
  case SYS_mremap:
    return __fep_remap(a[0], a[1], a[2], (int)a[3]);
  case SYS_mprotect:
    return __fep_protect(a[0], a[1], (int)a[2]);
  case SYS_msync:
    fep_require(a[2] == MS_SYNC || a[2] == MS_ASYNC);
    return __fep_advise_memory(a[0], a[1]);
  case SYS_madvise:
    fep_require(a[2] <= MADV_WILLNEED);
    return __fep_advise_memory(a[0], a[1]);
  default:
    return OTHER_CALL;
  }
}

// With one thread, only a signal can end a wait.
static long use_futex(const uint64_t *a) {
  if ((int)a[1] == FUTEX_WAKE_PRIVATE)
    return 0;
  fep_require((int)a[1] == FUTEX_WAIT_PRIVATE && !a[3] && a[0] % 4 == 0);
  if (*(uint32_t *)fep_buffer(a[0], 4, PROT_READ) != (uint32_t)a[2])
    return -EAGAIN;
  __fep_block_for_ever();
}

static long use_time(long number, const uint64_t *a) {
  switch (number) {
  case SYS_nanosleep:
    return __fep_sleep(CLOCK_MONOTONIC, 0, a[0], a[1]);
  case SYS_clock_nanosleep:
    return __fep_sleep((int)a[0], (int)a[1], a[2], a[3]);
  case SYS_pause:
    return __fep_pause();
  case SYS_poll:
    fep_require((unsigned)a[1] == 0);
    return __fep_wait_milliseconds((int)a[2]);
  case SYS_select:
    fep_require((int)a[0] == 0);
    return __fep_wait_for(a[4], FEP_MICROSECOND);
  case SYS_pselect6:
    fep_require((int)a[0] == 0 && !a[5]);
    return __fep_wait_for(a[4], 1);
  case SYS_alarm:
    return __fep_set_alarm(a[0]);
  case SYS_setitimer:
    fep_require(a[1]);
    return __fep_use_timer((int)a[0], a[1], a[2]);
  case SYS_getitimer:
    fep_require(a[1]);
    return __fep_use_timer((int)a[0], 0, a[1]);
  case SYS_futex:
    return use_futex(a);
  case SYS_sched_yield:
    return 0;
  default:
    return OTHER_CALL;
  }
}

static long use_signals(long number, struct fep_call *call) {
  const uint64_t *a = call->arguments;
  switch (number) {
  case SYS_rt_sigaction:
    return __fep_set_action((int)a[0], a[1], a[2]);
  case SYS_rt_sigprocmask:
    return __fep_set_mask(a[0], a[1], a[2]);
  case SYS_rt_sigpending:
    fep_put(a[0], &fep_kernel->pending_signals, sizeof(uint64_t));
    return 0;
  case SYS_rt_sigsuspend:
    return __fep_suspend(call);
  case SYS_rt_sigreturn:
    return __fep_end_handler(call);
  case SYS_sigaltstack:
    return __fep_set_signal_stack(call);
  case SYS_kill:
  case SYS_tkill:
    fep_require((int)a[0] == fep_core->process);
    return __fep_send((int)a[1]);
  case SYS_tgkill:
    fep_require((int)a[0] == fep_core->process && (int)a[1] == (int)a[0]);
    return __fep_send((int)a[2]);
  default:
    return OTHER_CALL;
  }
}

static long use_process(long number, const uint64_t *a) {
  switch (number) {
  case SYS_exit:
  case SYS_exit_group:
    __fep_end_run(FEP_EXITED, (uint8_t)a[0]);
  case SYS_getpid:
  case SYS_gettid:
    return fep_core->process;
  case SYS_getuid:
  case SYS_geteuid:
  case SYS_getgid:
  case SYS_getegid:
    return __fep_ask_kernel(number, a, 0, 0);
  case SYS_prlimit64:
    fep_require(!a[0] && !a[2]);
    return __fep_ask_kernel(number, a, a[3], sizeof(struct rlimit));
  case SYS_getrandom:
    fep_kernel->varying_answers++;
    return __fep_ask_kernel(number, a, a[0], a[1]);
  case SYS_sysinfo:
    fep_core->has_told_time = true;
    fep_kernel->varying_answers++;
    return __fep_ask_kernel(number, a, a[0], sizeof(struct sysinfo));
  case SYS_uname:
    return __fep_ask_kernel(number, a, a[0], sizeof(struct utsname));
  case SYS_clone:
  case SYS_clone3:
  case SYS_fork:
  case SYS_vfork:
  case SYS_execve:
    fep_doubt(FEP_STARTS_TASK);
  default:
    return OTHER_CALL;
  }
}

long __fep_on_system_call(long number, struct fep_call *call) {
  const uint64_t *a = call->arguments;
  fep_core->last_call = number;
  if (fep_kernel->alarm_time)
    __fep_check_alarm();
  long result;
  fep_require((result = use_descriptor(number, a)) != OTHER_CALL ||
              (result = use_process(number, a)) != OTHER_CALL ||
              (result = use_memory(number, a)) != OTHER_CALL ||
              (result = use_path(number, a)) != OTHER_CALL ||
              (result = use_time(number, a)) != OTHER_CALL ||
              (result = use_signals(number, call)) != OTHER_CALL);
  if (fep_kernel->pending_signals)
    __fep_deliver_due_signal(call);
  return result;
}
