#define _GNU_SOURCE
#include "runtime/snapshot/core/traps.h"

#include "runtime/snapshot/kernel/signals.h"
#include "runtime/snapshot/shortcuts/hooks.h"
#include <linux/prctl.h>
#include <sys/time.h>

enum {
  TICK_MS = 20,
  STACK_SIZE = 256 << 10,
  // The kernel's SYS_USER_DISPATCH, which libc's headers lack.
  FROM_DISPATCH = 2,
};

struct traps {
  unsigned stuck_ms;
  uint64_t last_progress;
};

FEP_STATE(FEP_TRAPS_AREA, struct traps);

static bool is_in_engine(const void *context) {
  return __fep_is_engines(__fep_stack_pointer(context));
}

static void on_fault(int signal, siginfo_t *info, void *context) {
  const uint64_t address = (uint64_t)info->si_addr;
  if (signal == SIGSEGV && info->si_code == SEGV_ACCERR && __fep_heat(address))
    return;
  if (fep_hook_fault(info, context))
    return;
  // These are no crashes of the program's. SIGTRAP may come from a jump into
  // a patched system call, and a code of 0 or less from another process.
  if (is_in_engine(context) || signal == SIGTRAP || info->si_code <= 0)
    fep_doubt(FEP_DAMAGED);
  if (signal == SIGSEGV && __fep_reads_cycles(info, context)) {
    fep_core->last_call = -1;
    fep_doubt(FEP_UNKNOWN_CALL);
  }
  if (signal == SIGSEGV)
    __fep_doubt_if_untold(address);
  fep_hook_crash(context);
  __fep_deliver_fault(signal, __fep_stack_pointer(context));
}

static void on_system_call(int signal, siginfo_t *info, void *context) {
  (void)signal;
  if (info->si_code != FROM_DISPATCH || info->si_arch != FEP_AUDIT_ARCH ||
      is_in_engine(context))
    fep_doubt(FEP_DAMAGED);
  if (!fep_hook_system_call(context))
    __fep_redirect_call(context);
}

// The step budget ends a loop in measured code. This timer ends a loop in code
// that counts no steps, such as libc.
static void on_tick(int signal, siginfo_t *info, void *context) {
  (void)signal;
  (void)info;
  const uint64_t progress = __fep_progress();
  if (progress != self->last_progress) {
    self->last_progress = progress;
    self->stuck_ms = 0;
    __fep_report_life();
  } else if ((self->stuck_ms += TICK_MS) > fep_core->patience_ms &&
             !is_in_engine(context)) {
    fep_doubt(FEP_STUCK);
  }
}

// A handler that ends the run never returns, so it must block nothing.
static void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
  __fep_handle_signal(signal, handler, SA_ONSTACK | SA_NODEFER | SA_RESTART, 0);
}

void __fep_set_traps(void) {
  const stack_t stack = {.ss_sp = __fep_allocate(STACK_SIZE),
                         .ss_size = STACK_SIZE};
  FEP_SYSCALL(sigaltstack, &stack, 0);
  static const uint8_t faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
  for (size_t i = 0; i < sizeof faults; i++)
    handle(faults[i], on_fault);
  handle(SIGSYS, on_system_call);
  handle(SIGPROF, on_tick);
  __fep_forbid_cycles();
  const uint64_t none = 0;
  FEP_SYSCALL(rt_sigprocmask, SIG_SETMASK, &none, 0, sizeof none);

  const struct timeval tick = {.tv_usec = TICK_MS * 1000L};
  FEP_SYSCALL(setitimer, ITIMER_PROF, &((struct itimerval){tick, tick}), 0);
  const char *own_calls = (const char *)__fep_syscall;
  if (FEP_SYSCALL(prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON,
                  own_calls, __fep_end_of_syscalls - own_calls, 0) != 0)
    fep_doubt(FEP_UNSUPPORTED);
}
