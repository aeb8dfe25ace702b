// What the cases of the run in hand have done. This is part of a run's state,
// but lies with the engine, where no mutant can write over it.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_CASE_RESULTS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_CASE_RESULTS_H

#include "runtime/snapshot/core/own_memory.h"

// Points `state` at the engine's own results.
void __fep_start_case_results(struct fep_state *state);
// Called by the program.
void __fep_enter_case_event(uint64_t number, enum fep_case_event event);

const void *__fep_save_case_results(struct fep_scratch *scratch);
void __fep_restore_case_results(const void *saved);
uint64_t __fep_digest_case_results(void);

// Keeps them for the report, at `*index`. False if there is no room.
bool __fep_keep_case_results(uint32_t *index);
struct fep_range __fep_kept_case_results(uint64_t *count);

#endif
