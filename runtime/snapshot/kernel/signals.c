#include "runtime/snapshot/kernel/signals.h"

#include <errno.h>
#include <sys/mman.h>

void __fep_take_signals(void) {
  for (int signal = 1; signal <= FEP_SIGNALS; signal++)
    FEP_SYSCALL(rt_sigaction, signal, 0, &fep_kernel->actions[signal - 1], 8);
  FEP_SYSCALL(rt_sigprocmask, SIG_BLOCK, 0, &fep_kernel->blocked_signals, 8);
}

bool __fep_is_handled(int signal) {
  return fep_kernel->actions[signal - 1].handler != (uint64_t)SIG_DFL;
}

void __fep_deliver(int signal) {
  if (__fep_is_handled(signal))
    fep_doubt(FEP_HANDLES_SIGNAL);
  __fep_end_run(FEP_SIGNALLED, signal);
}

long __fep_set_action(int signal, uint64_t action, uint64_t old) {
  if (signal < 1 || signal > FEP_SIGNALS ||
      (action && (signal == SIGKILL || signal == SIGSTOP)))
    return -EINVAL;
  struct fep_signal_action *own = &fep_kernel->actions[signal - 1];
  const struct fep_signal_action before = *own;
  if (action)
    fep_copy(own, fep_buffer(action, sizeof *own, PROT_READ), sizeof *own);
  if (old)
    fep_copy(fep_buffer(old, sizeof *own, PROT_WRITE), &before, sizeof *own);
  return 0;
}

static uint64_t bit_of(int signal) { return 1UL << (signal - 1); }

long __fep_set_mask(unsigned how, uint64_t set, uint64_t old) {
  uint64_t *blocked = &fep_kernel->blocked_signals;
  const uint64_t before = *blocked;
  fep_kernel->has_masked_signals = true;
  if (set) {
    if (how > SIG_SETMASK)
      return -EINVAL;
    uint64_t given = 0;
    fep_copy(&given, fep_buffer(set, sizeof given, PROT_READ), sizeof given);
    given &= ~(bit_of(SIGKILL) | bit_of(SIGSTOP));
    if (how == SIG_UNBLOCK)
      *blocked &= ~given;
    else
      *blocked = how == SIG_BLOCK ? before | given : given;
  }
  if (old)
    fep_copy(fep_buffer(old, sizeof before, PROT_WRITE), &before,
             sizeof before);
  return 0;
}

void __fep_raise(int process, int thread, int signal) {
  if (signal != SIGABRT || fep_kernel->blocked_signals & bit_of(signal) ||
      process != thread || process != FEP_SYSCALL(getpid))
    fep_doubt(FEP_UNKNOWN_CALL);
  __fep_deliver(signal);
}
