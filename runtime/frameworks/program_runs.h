// Observes each run of a measured program within a test, such as a script, as
// an inferred case. A history has them all, and `fep` then chooses which are
// cases.
//
// A run is known by its command line, and by how many runs had that line
// before. It ends when the process calls `exit`.

#ifndef FEP_RUNTIME_FRAMEWORKS_PROGRAM_RUNS_H
#define FEP_RUNTIME_FRAMEWORKS_PROGRAM_RUNS_H

#include "runtime/session.h"

// Call it when the process starts, with the environment that it started with.
void __fep_watch_run(struct fep_state *state, char **environment);

// Call it before a unit with measured code is connected.
void __fep_note_measured_run(struct fep_state *state);

#endif
