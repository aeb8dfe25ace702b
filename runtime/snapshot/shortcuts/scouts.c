#include "runtime/snapshot/shortcuts/scouts.h"

#include "runtime/snapshot/core/case_results.h"
#include "runtime/snapshot/shortcuts/hangs.h"
#include "runtime/snapshot/shortcuts/scouts_reads.h"

enum {
  // A function's first scout waits for this many long ways, and each later one
  // for twice as many as the last.
  LONG_WAYS_BEFORE_SCOUT = 16,
  LONG_WAY = 128, // In steps.
  STEPS_PER_FAULT = 384,
  LEAST_FAULTS = 8,
};

enum stage { NO_REPORT, OUTBOUND, PAST_LANDMARK, REPORTED };

// What a state has besides memory.
struct place {
  const struct fep_frame *frame;
  uint64_t float_modes;
  uint64_t case_results; // A digest.
  uint64_t arena_sizes[FEP_ARENA_COUNT];
};

struct scouts {
  enum stage stage;
  const struct fep_unit *unit;
  uint32_t function_site;
  const struct fep_calls *function;
  uint64_t returns, due; // The landmark is at the return `due`.
  unsigned allowance;
  struct place landmark;
  int64_t steps; // Left at the landmark, and then taken from there.
  struct fep_ending ending;

  // Where survivors had changes.
  size_t wanted_count;
  uint64_t wanted[FEP_MAX_WATCHED_PAGES];
  // Of the run in hand, if it could have followed a scout that watched more.
  struct fep_changes missed;
};

FEP_STATE(FEP_SCOUTS_AREA, struct scouts);

static void want(uint64_t page) {
  for (size_t i = 0; i < self->wanted_count; i++)
    if (self->wanted[i] == page)
      return;
  if (self->wanted_count < FEP_MAX_WATCHED_PAGES)
    self->wanted[self->wanted_count++] = page;
}

void __fep_count_long_way(struct fep_calls *function, int64_t steps) {
  const bool has_scout = function == self->function;
  if (steps < LONG_WAY || (has_scout && self->missed.count == 0))
    return;
  function->long_ways++;
  function->long_steps += steps;
  for (size_t i = 0; has_scout && i < self->missed.count; i++)
    want(self->missed.pages[i].page);
}

bool __fep_is_scout_due(const struct fep_calls *function) {
  return function->long_ways >> function->scouts >= LONG_WAYS_BEFORE_SCOUT;
}

static void drop_report(void) {
  self->stage = NO_REPORT;
  self->missed.count = 0;
  __fep_drop_landmark();
}

void __fep_begin_scout(const struct fep_unit *unit,
                       const struct fep_site *site) {
  struct fep_calls *function = __fep_calls_of(unit, site->function);
  drop_report();
  if (function != self->function)
    self->wanted_count = 0;
  self->stage = OUTBOUND;
  self->unit = unit;
  self->function_site = site->function;
  self->function = function;
  self->returns = function->returns;
  self->due = function->due > self->returns ? function->due : self->returns + 1;
  self->allowance = LEAST_FAULTS + function->long_steps / STEPS_PER_FAULT;
  function->scouts++;
  function->long_ways = function->long_steps = 0;
  unit->gates[site->function] = fep_clock->epoch;
}

bool __fep_is_scouting(void) {
  return self->stage == OUTBOUND || self->stage == PAST_LANDMARK;
}

static struct place place_of(const struct fep_frame *frame) {
  struct place here = {
      frame, fep_float_modes(), __fep_digest_case_results(), {0}};
  for (int i = 0; i < FEP_ARENA_COUNT; i++)
    here.arena_sizes[i] = __fep_arena(i).size;
  return here;
}

static bool is_in_function(uint32_t site) {
  return fep_sites(self->unit)[site].function == self->function_site;
}

// Memory that a restore takes away cannot be part of a landmark.
void __fep_on_scouts_return(const struct fep_calls *function,
                            const struct fep_frame *frame) {
  if (function != self->function || ++self->returns != self->due)
    return;
  if (__fep_has_grown())
    fep_doubt(FEP_NO_ROOM);
  __fep_set_landmark();
  self->landmark = place_of(frame);
  self->steps = __fep_steps_left();
  self->stage = PAST_LANDMARK;
  // A visit closes its gate, as the scout has no variants.
  for (uint32_t site = 0; site < self->unit->tables->site_count; site++)
    if (is_in_function(site))
      self->unit->gates[site] = fep_clock->epoch;
  if (self->wanted_count)
    __fep_take_comparing();
  __fep_watch_pages(self->wanted, self->wanted_count, self->allowance);
}

void __fep_end_scout(struct fep_ending ending) {
  const bool has_landmark = self->stage == PAST_LANDMARK;
  if (has_landmark)
    __fep_stop_watching();
  if (!has_landmark || ending.kind != FEP_EXITED)
    return drop_report();
  self->stage = REPORTED;
  self->ending = ending;
  self->steps -= __fep_steps_left();
  for (uint32_t site = 0; site < self->unit->tables->site_count; site++)
    if (is_in_function(site))
      __fep_calls_of(self->unit, site)->is_on_scouts_way =
          self->unit->gates[site] != fep_clock->epoch;
}

void __fep_on_originals_return(const struct fep_calls *function) {
  if (function != self->function || function->returns < self->due)
    return;
  drop_report();
  self->function = NULL;
}

static bool is_at_landmark(const struct fep_frame *frame) {
  const struct place here = place_of(frame);
  return fep_same_bytes((const char *)&here, (const char *)&self->landmark,
                        sizeof here);
}

void __fep_follow_scout(const struct fep_calls *function,
                        const struct fep_calls *site,
                        const struct fep_frame *frame) {
  self->missed.count = 0;
  if (self->stage != REPORTED || function != self->function ||
      site->is_on_scouts_way || self->steps > __fep_steps_left() ||
      !is_at_landmark(frame))
    return;
  const struct fep_range gates = {(uint64_t)self->unit->gates,
                                  self->unit->tables->site_count};
  struct fep_changes *changes = &self->missed;
  enum fep_notice worst =
      __fep_find_changes(frame, gates, changes) ? FEP_UNNOTICED : FEP_NOTICED;
  for (size_t i = 0; i < changes->count && worst != FEP_NOTICED; i++) {
    const enum fep_notice notice = __fep_notice_of(changes->pages[i]);
    worst = notice > worst ? notice : worst;
  }
  if (worst == FEP_NOTICED)
    changes->count = 0;
  if (worst != FEP_UNNOTICED)
    return;
  __fep_set_steps_left(__fep_steps_left() - self->steps);
  __fep_count_shortcut(FEP_SEND_SCOUTS);
  __fep_end_run_as(self->ending);
}
