// The program's signal actions and mask. They exist only in the model, because
// the engine needs the real ones for itself. No handler of the program's is
// ever called: a run that would call one gets no verdict here.
//
// The functions that return `long` return what the system call would.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_SIGNALS_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_SIGNALS_H

#include "runtime/snapshot/kernel/kernel.h"

// Copies the real actions and mask into the model. A library's constructor may
// have changed them before the engine started.
void __fep_take_signals(void);

// Whether the action for `signal` is other than the default.
bool __fep_is_handled(int signal);

// Ends the run as `signal` would.
_Noreturn void __fep_deliver(int signal);

long __fep_set_action(int signal, uint64_t action, uint64_t old);
long __fep_set_mask(unsigned how, uint64_t set, uint64_t old);
// Of all uses of `tgkill`, only the one in `abort` is modelled.
_Noreturn void __fep_raise(int process, int thread, int signal);

#endif
