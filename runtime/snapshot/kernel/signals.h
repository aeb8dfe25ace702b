// The program's signals: their actions, the mask, and the calls of handlers.
// They exist only in the model, because the engine needs the real ones for
// itself.
//
// A handler is not told why its signal came. A run gets no verdict if its
// handler reads its second or third argument, or returns from a fault.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_SIGNALS_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_SIGNALS_H

#include "runtime/snapshot/kernel/kernel.h"

// Copies the real actions, mask and stack into the model. A library's
// constructor may have changed them before the engine started.
void __fep_take_signals(void);

// Whether a fault that raises `signal` would call a handler.
bool __fep_is_handled(int signal);

// Ends the run or calls its handler, as a fault would. `stack` is the program's
// stack pointer.
_Noreturn void __fep_deliver_fault(int signal, uint64_t stack);

// Sends a signal to the program. It takes effect when the call returns.
long __fep_send(int signal);
// Whether a signal that has been sent is to take effect.
bool __fep_has_due_signal(void);
// Has such a signal take effect on `call`, which is about to return.
void __fep_deliver_due_signal(struct fep_call *call);
// Stands for `rt_sigreturn`.
long __fep_end_handler(struct fep_call *call);

long __fep_set_action(int signal, uint64_t action, uint64_t old);
long __fep_set_mask(unsigned how, uint64_t set, uint64_t old);
// These stand for `rt_sigsuspend` and `sigaltstack`.
long __fep_suspend(struct fep_call *call);
long __fep_set_signal_stack(const struct fep_call *call);

#endif
