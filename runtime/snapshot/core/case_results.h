// The `fep_case_results` of the current run: what each test case has done so
// far. They are part of the run's state, but they lie in the engine's memory,
// where no mutant can write over them. So a split saves and restores them apart
// from the program's memory.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_CASE_RESULTS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_CASE_RESULTS_H

#include "runtime/snapshot/core/own_memory.h"

// Copies the results into the engine's memory, and points `state` at the copy.
void __fep_start_case_results(struct fep_state *state);
// Enters the engine and records the event. It is called on the program's stack.
void __fep_enter_case_event(uint64_t number, enum fep_case_event event);

const void *__fep_save_case_results(struct fep_scratch *scratch);
void __fep_restore_case_results(const void *saved);
uint64_t __fep_digest_case_results(void);

// Keeps a copy of the current results for the report, and sets `*index` to its
// place there. Returns false if there is no room.
bool __fep_keep_case_results(uint32_t *index);
struct fep_range __fep_kept_case_results(uint64_t *count);

#endif
