// Makes a process cheap to fork. None of this changes what the program does.

#ifndef FEP_RUNTIME_FORK_PREPARE_H
#define FEP_RUNTIME_FORK_PREPARE_H

#include "runtime/session.h"

// It also fills in `state->known`. The filter then refuses any call that would
// make that knowledge wrong.
void __fep_prepare(struct fep_state *state);

#endif
