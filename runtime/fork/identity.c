#include "runtime/fork/identity.h"

#include "runtime/fork/filter.h"
#include "runtime/machine.h"
#include "runtime/text.h"
#include <errno.h>
#include <fcntl.h>

// Before `.bss`, where most of the buffers that a mutant overruns are. The
// process has one thread, so this is also the thread's id.
__attribute__((section(".data"))) static int first_process;

// `abort` is the one way to raise a signal.
static long raise_signal(int process, int thread, int signal) {
  if (signal != SIGABRT || process != first_process || thread != first_process)
    __fep_refuse();
  const long own = FEP_SYSCALL(getpid);
  return FEP_SYSCALL(tgkill, own, own, signal);
}

static long ask_about(long path, long number, const long *a) {
  const long result = __fep_syscall(a[0], a[1], a[2], a[3], a[4], a[5], number);
  // With any other result, the kernel has read the path.
  if (result != -EFAULT && result != -EINVAL && path &&
      fep_is_about_process((const char *)path))
    __fep_refuse();
  return result;
}

static long answer(long number, const long *a) {
  switch (number) {
  case SYS_getpid:
  case SYS_gettid:
    return first_process;
  case SYS_tgkill:
    return raise_signal((int)a[0], (int)a[1], (int)a[2]);
  case SYS_openat:
    if (a[2] & (O_ACCMODE | O_CREAT | O_TRUNC))
      break;
    return ask_about(a[1], number, a);
  case SYS_newfstatat:
  case SYS_statx:
  case SYS_faccessat:
  case SYS_faccessat2:
  case SYS_readlinkat:
    return ask_about(a[1], number, a);
#ifdef SYS_access
  case SYS_access:
  case SYS_readlink:
#endif
  case SYS_chdir:
    return ask_about(a[0], number, a);
  default:
    break;
  }
  __fep_refuse();
}

static void on_system_call(int signal, siginfo_t *info, void *context) {
  (void)signal;
  if (info->si_code <= 0)
    __fep_refuse();
  long arguments[6];
  __fep_read_arguments(context, arguments);
  __fep_set_result(context, answer(info->si_syscall, arguments));
}

// The handler is then gone, so any other fault comes again and is fatal.
static void on_fault(int signal, siginfo_t *info, void *context) {
  (void)signal;
  if (__fep_reads_cycles(info, context))
    __fep_refuse();
}

void __fep_keep_identity(void) {
  first_process = (int)FEP_SYSCALL(getpid);
  // The program's own handlers wait until its call has returned.
  __fep_handle_signal(SIGSYS, on_system_call, 0, UINT64_MAX);
  // A library's constructor may have come first.
  struct fep_signal_action earlier = {0};
  FEP_SYSCALL(rt_sigaction, SIGSEGV, 0, &earlier, sizeof earlier.mask);
  if (earlier.handler)
    return;
  __fep_handle_signal(SIGSEGV, on_fault, SA_RESETHAND, 0);
  __fep_forbid_cycles();
}
