// Makes a process cheap to fork. None of this changes what the program does.

#ifndef FEP_RUNTIME_FORK_PREPARE_H
#define FEP_RUNTIME_FORK_PREPARE_H

#include "runtime/session.h"

// Also fills in `state->known`, which the filter must then keep true.
void __fep_prepare(struct fep_state *state);

#endif
