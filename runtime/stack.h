// Measures and enlarges the program's stack. A recorder or a schema has a
// larger frame than the plain function, and the optimizer does not always turn
// its recursion into a loop. So recursion that fits a plain build's stack may
// need far more.

#ifndef FEP_RUNTIME_STACK_H
#define FEP_RUNTIME_STACK_H

#include "runtime/session.h"

// `__fep_watch_stack` starts the measurement. Each later call of
// `__fep_note_stack_depth` raises the session's `stack_depth` to the depth of
// the calling thread, if that is more.
void __fep_watch_stack(void);
void __fep_note_stack_depth(const struct fep_state *state);

// Raises the first thread's stack limit to 120 MB, which Linux leaves free
// below any main stack. Other threads keep their sizes, since libc has read the
// limit by now. That is intended: their stacks count against the limit on
// memory.
void __fep_deepen_stack(const struct fep_state *state);

#endif
