// What a run leaves behind for other processes to see.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_CHANGES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_CHANGES_H

#include "runtime/snapshot/kernel/kernel.h"

// A digest of the files that the run has made, changed or removed, and of what
// it has sent down inherited pipes and taken from them. It is 0 if there is
// none of that. Two runs' digests can be compared only within one process.
uint64_t __fep_digest_files(void);

// A digest of what else a script could see: how the inherited openings are
// left, and how long the run has slept.
uint64_t __fep_digest_process(void);

// Whether the run has written to an inherited pipe, whose reader could have
// ended the run by closing it.
bool __fep_has_fed_pipe(void);

#endif
