#define _GNU_SOURCE
#include "runtime/snapshot/kernel/signals.h"

#include "runtime/snapshot/kernel/clocks.h"
#include "runtime/snapshot/shortcuts/hooks.h"
#include <errno.h>

// The kernel's MINSIGSTKSZ, which is not libc's.
enum { LEAST_SIGNAL_STACK = 2048 };

static uint64_t bit_of(int signal) { return 1UL << (signal - 1); }

static struct fep_signal_action *action_of(int signal) {
  return &fep_kernel->actions[signal - 1];
}

void __fep_take_signals(void) {
  for (int signal = 1; signal <= FEP_SIGNALS; signal++)
    FEP_SYSCALL(rt_sigaction, signal, 0, action_of(signal), 8);
  FEP_SYSCALL(rt_sigprocmask, SIG_BLOCK, 0, &fep_kernel->blocked_signals, 8);
  stack_t stack = {0};
  FEP_SYSCALL(sigaltstack, 0, &stack);
  fep_kernel->signal_stack =
      (struct fep_range){(uint64_t)stack.ss_sp, stack.ss_size};
}

static void block(uint64_t signals) {
  fep_kernel->blocked_signals = signals & ~(bit_of(SIGKILL) | bit_of(SIGSTOP));
}

static bool is_ignored(int signal) {
  const uint64_t handler = action_of(signal)->handler;
  return handler == (uint64_t)SIG_IGN ||
         (handler == (uint64_t)SIG_DFL &&
          (signal == SIGCHLD || signal == SIGCONT || signal == SIGURG ||
           signal == SIGWINCH));
}

// A fault that is blocked or ignored is fatal.
bool __fep_is_handled(int signal) {
  return action_of(signal)->handler > (uint64_t)SIG_IGN &&
         !(fep_kernel->blocked_signals & bit_of(signal));
}

// Puts the call of the signal's handler on the program's stack. `from` is where
// the handler is to return to, and `mask` what is blocked from then on.
static struct fep_handler_frame *
prepare_handler(int signal, const struct fep_call *from, uint64_t mask) {
  struct fep_signal_action *action = action_of(signal);
  const struct fep_range other = fep_kernel->signal_stack;
  const bool changes_stack = action->flags & SA_ONSTACK && other.size &&
                             !fep_holds(other, from->stack);
  struct fep_handler_frame *frame = fep_handler_frame_below(
      changes_stack ? other.start + other.size : from->stack);
  if (!__fep_allows((uint64_t)frame - FEP_HANDLER_ROOM,
                    FEP_HANDLER_ROOM + sizeof *frame, PROT_WRITE))
    fep_doubt(FEP_HANDLES_SIGNAL);
  fep_hook_handler();
  *frame = (struct fep_handler_frame){action->handler, signal,      0,
                                      from->next,      from->stack, mask};
  block(fep_kernel->blocked_signals | action->mask |
        (action->flags & SA_NODEFER ? 0 : bit_of(signal)));
  if (action->flags & SA_RESETHAND)
    action->handler = (uint64_t)SIG_DFL;
  return frame;
}

void __fep_deliver_fault(int signal, uint64_t stack) {
  if (!__fep_is_handled(signal))
    __fep_end_run(FEP_SIGNALLED, signal);
  struct fep_call from;
  from.next = 0;
  from.stack = stack;
  __fep_jump_to_handler(
      prepare_handler(signal, &from, fep_kernel->blocked_signals));
}

long __fep_send(int signal) {
  if ((unsigned)signal > FEP_SIGNALS)
    return -EINVAL;
  if (signal == 0)
    return 0;
  const uint64_t bit = bit_of(signal);
  // One that is sent to the thread waits beside one sent to the process.
  fep_require(!(fep_kernel->pending_signals & bit) &&
              (signal < SIGCONT || signal > SIGTTOU));
  if (fep_kernel->blocked_signals & bit || !is_ignored(signal))
    fep_kernel->pending_signals |= bit;
  return 0;
}

// Returns 0 if there is none.
static int due_signal(void) {
  uint64_t due = fep_kernel->pending_signals & ~fep_kernel->blocked_signals;
  // Their order depends on how each was sent.
  fep_require(!(due & (due - 1)));
  const int signal = due ? __builtin_ctzl(due) + 1 : 0;
  if (!signal || !is_ignored(signal))
    return signal;
  fep_kernel->pending_signals &= ~due;
  return 0;
}

bool __fep_has_due_signal(void) { return due_signal(); }

static void deliver(int signal, struct fep_call *call, uint64_t mask) {
  fep_kernel->pending_signals &= ~bit_of(signal);
  if (!__fep_is_handled(signal))
    __fep_end_run(FEP_SIGNALLED, signal);
  call->stack = (uint64_t)prepare_handler(signal, call, mask);
  call->next = (uint64_t)__fep_call_handler;
}

void __fep_deliver_due_signal(struct fep_call *call) {
  const int signal = due_signal();
  if (signal)
    deliver(signal, call, fep_kernel->blocked_signals);
}

long __fep_end_handler(struct fep_call *call) {
  struct fep_handler_frame frame;
  fep_get(&frame, call->stack, sizeof frame);
  if (!frame.next)
    fep_doubt(FEP_HANDLES_SIGNAL);
  block(frame.mask);
  call->next = frame.next;
  call->stack = frame.stack;
  return (long)frame.result;
}

long __fep_suspend(struct fep_call *call) {
  const uint64_t before = fep_kernel->blocked_signals;
  __fep_set_mask(SIG_SETMASK,
                 (uint64_t)fep_buffer(call->arguments[0], 8, PROT_READ), 0);
  const long result = __fep_pause();
  deliver(due_signal(), call, before);
  return result;
}

long __fep_set_action(int signal, uint64_t action, uint64_t old) {
  if (signal < 1 || signal > FEP_SIGNALS ||
      (action && (signal == SIGKILL || signal == SIGSTOP)))
    return -EINVAL;
  const struct fep_signal_action before = *action_of(signal);
  if (action) {
    fep_get(action_of(signal), action, sizeof before);
    if (is_ignored(signal))
      fep_kernel->pending_signals &= ~bit_of(signal);
  }
  if (old)
    fep_put(old, &before, sizeof before);
  return 0;
}

long __fep_set_mask(unsigned how, uint64_t set, uint64_t old) {
  const uint64_t before = fep_kernel->blocked_signals;
  fep_kernel->has_masked_signals = true;
  if (set) {
    if (how > SIG_SETMASK)
      return -EINVAL;
    uint64_t given = 0;
    fep_get(&given, set, sizeof given);
    if (how == SIG_UNBLOCK)
      block(before & ~given);
    else
      block(how == SIG_BLOCK ? before | given : given);
  }
  if (old)
    fep_put(old, &before, sizeof before);
  return 0;
}

long __fep_set_signal_stack(const struct fep_call *call) {
  const struct fep_range before = fep_kernel->signal_stack;
  const bool is_on_it = fep_holds(before, call->stack);
  if (call->arguments[0]) {
    stack_t given;
    fep_get(&given, call->arguments[0], sizeof given);
    if (is_on_it)
      return -EPERM;
    const bool disables = given.ss_flags == SS_DISABLE;
    fep_require(disables ||
                (!given.ss_flags && given.ss_size >= LEAST_SIGNAL_STACK));
    fep_kernel->has_masked_signals = true;
    fep_kernel->signal_stack =
        disables ? (struct fep_range){0}
                 : (struct fep_range){(uint64_t)given.ss_sp, given.ss_size};
  }
  const stack_t old = {(void *)before.start,
                       before.size ? is_on_it * SS_ONSTACK : SS_DISABLE,
                       before.size};
  if (call->arguments[1])
    fep_put(call->arguments[1], &old, sizeof old);
  return 0;
}
