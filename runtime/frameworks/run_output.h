// Sees what a run of a program has written to standard output, where that
// disturbs nothing: if the output goes to a file that the run has to itself.
// What has gone down a pipe is out of reach.

#ifndef FEP_RUNTIME_FRAMEWORKS_RUN_OUTPUT_H
#define FEP_RUNTIME_FRAMEWORKS_RUN_OUTPUT_H

#include <stdbool.h>
#include <stdint.h>

// Call it before the program starts.
bool __fep_can_see_output(void);

// Call it when the program exits. Returns 0 if the output is out of reach by
// then. A digest leaves room for FEP_EXIT_CODE_BITS more bits.
uint64_t __fep_digest_output(void);

#endif
