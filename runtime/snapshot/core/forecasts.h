// The engine's part in a forecast. runtime/forecast/forecast.c starts one.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_FORECASTS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_FORECASTS_H

#include "runtime/snapshot/core/engine.h"

// `state` must be out of the program's reach.
void __fep_start_forecasts(const struct fep_state *state);

// A forecast that waits for another process does not count as at work.
void __fep_begin_idling(void);
void __fep_end_idling(void);
bool __fep_is_another_at_work(void);
// Where a test holds a dialogue with one process, it usually does with the
// next. So after one wait in vain, its other processes wait only briefly.
unsigned __fep_patience_with_writer_ms(void);
void __fep_note_dialogue(void);

// Takes an ending for each of the session's entries. Tells the waiting process
// how its leader ends, marks the entries that end otherwise, and completes the
// report. Returns false if the forecast is of no use.
bool __fep_conclude_forecast(struct fep_report *report,
                             const struct fep_ending *endings);

#endif
