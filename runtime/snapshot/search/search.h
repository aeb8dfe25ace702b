// Tries the inputs of a search, as contract/search.h describes them. The engine
// keeps the process as it was before any of the program's code ran, which is
// its *origin*. It goes back there for each *pass* over an input:
//
//   1. The original runs through the recorders. That gives its output and
//   steps.
//   2. If comparisons are asked for, it runs with every site open.
//   3. It runs as a test does, with all the mutants that still live.

#ifndef FEP_RUNTIME_SNAPSHOT_SEARCH_SEARCH_H
#define FEP_RUNTIME_SNAPSHOT_SEARCH_SEARCH_H

#include "runtime/snapshot/core/engine.h"

// Takes the session's search, and its mutants from `state`.
void __fep_prepare_search(struct fep_state *state, int log);

// The program has loaded `unit`.
void __fep_search_on_unit(struct fep_unit *unit);

// The original's run has ended. Starts the next pass, or ends the process.
_Noreturn void __fep_end_pass(struct fep_ending ending);

#endif
