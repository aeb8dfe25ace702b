// A function that records or holds mutants has a larger frame than a plain one,
// and is not always made a loop. So recursion that fits a plain build's stack
// may need far more.

#ifndef FEP_RUNTIME_STACK_H
#define FEP_RUNTIME_STACK_H

#include "runtime/session.h"

// After the first, each call of the second may raise the session's
// `stack_depth`.
void __fep_watch_stack(void);
void __fep_note_stack_depth(const struct fep_state *state);

// Gives the first thread as much stack as is free below any. libc has by now
// read the limit that sizes those of other threads, which count as memory.
void __fep_deepen_stack(const struct fep_state *state);

#endif
