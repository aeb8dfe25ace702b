#define _GNU_SOURCE
#include "runtime/snapshot/shortcuts/scouts.h"

#include "runtime/snapshot/core/case_results.h"
#include "runtime/snapshot/core/steps.h"
#include "runtime/snapshot/shortcuts/endings.h"
#include "runtime/snapshot/shortcuts/scouts_reads.h"

enum {
  // A survivor that takes this many steps after its function has returned has
  // gone a *long way*, which a scout might have spared it.
  LONG_WAY = 128,
  // A function's first scout waits for this many long ways. Each later scout
  // waits for twice as many as the one before.
  LONG_WAYS_BEFORE_SCOUT = 16,
  // A fault on a watched page costs about as much as this many steps.
  STEPS_PER_FAULT = 384,
  LEAST_FAULTS = 8,
};

struct site_notes {
  // For a function: the long ways since its last scout, and their steps.
  uint64_t long_steps;
  uint32_t long_ways;
  uint8_t scouts_sent;
  // For any site: the scout came to it after the landmark.
  bool is_on_scouts_way;
};

enum stage { NO_REPORT, OUTBOUND, PAST_LANDMARK, REPORTED };

// What a run's state has besides memory.
struct place {
  const struct fep_frame *frame;
  uint64_t float_modes;
  uint64_t case_results; // A digest.
  uint64_t arena_sizes[FEP_ARENA_COUNT];
};

struct scouts {
  struct site_notes *sites; // By id.

  // Of the latest scout.
  enum stage stage;
  const struct fep_unit *unit;
  uint32_t function_site; // In `unit`.
  fep_site_id function;
  uint64_t returns, due; // The landmark is at the function's return `due`.
  unsigned allowance;    // Of faults, for each watched page.
  struct place landmark;
  // The steps that were left at the landmark. Once the scout has reported, the
  // steps that it took from there.
  int64_t steps;
  struct fep_ending ending;

  // The pages that the function's next scout will watch, because survivors had
  // changed them.
  size_t wanted_count;
  uint64_t wanted[FEP_MAX_WATCHED_PAGES];
  // The current run's changes, if it could have followed a scout that had
  // watched more pages.
  struct fep_changes missed;
};

FEP_STATE(FEP_SCOUTS_AREA, struct scouts);

void __fep_scouts_on_start(void) {
  self->sites = __fep_allocate(FEP_SITE_IDS * sizeof *self->sites);
}

static bool is_scouting(void) {
  return self->stage == OUTBOUND || self->stage == PAST_LANDMARK;
}

// Deciding to send a scout.

static void want(uint64_t page) {
  for (size_t i = 0; i < self->wanted_count; i++)
    if (self->wanted[i] == page)
      return;
  if (self->wanted_count < FEP_MAX_WATCHED_PAGES)
    self->wanted[self->wanted_count++] = page;
}

void __fep_scouts_on_survival(fep_site_id function, int64_t steps) {
  const bool has_scout = function == self->function;
  if (steps < LONG_WAY || (has_scout && self->missed.count == 0))
    return;
  self->sites[function].long_ways++;
  self->sites[function].long_steps += steps;
  for (size_t i = 0; has_scout && i < self->missed.count; i++)
    want(self->missed.pages[i].page);
}

static void drop_report(void) {
  self->stage = NO_REPORT;
  self->missed.count = 0;
  __fep_drop_landmark();
}

void __fep_scouts_on_next_group(const struct fep_unit *unit,
                                const struct fep_site *site) {
  const fep_site_id function = __fep_id_of(unit, site->function);
  struct site_notes *notes = &self->sites[function];
  if (!(fep_core->shortcuts & FEP_SEND_SCOUTS) ||
      notes->long_ways >> notes->scouts_sent < LONG_WAYS_BEFORE_SCOUT)
    return;
  drop_report();
  if (function != self->function)
    self->wanted_count = 0;
  const struct fep_returns *returns = __fep_returns_of(function);
  self->stage = OUTBOUND;
  self->unit = unit;
  self->function_site = site->function;
  self->function = function;
  self->returns = returns->count;
  self->due = returns->due > returns->count ? returns->due : returns->count + 1;
  self->allowance = LEAST_FAULTS + notes->long_steps / STEPS_PER_FAULT;
  notes->scouts_sent++;
  notes->long_ways = notes->long_steps = 0;
  __fep_run_ahead();
}

// The scout's own run.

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

static void set_landmark(const struct fep_frame *frame) {
  // Memory that a restore takes away cannot be part of a landmark.
  if (__fep_has_grown())
    fep_doubt(FEP_NO_ROOM);
  __fep_set_landmark();
  self->landmark = place_of(frame);
  self->steps = fep_steps_left();
  self->stage = PAST_LANDMARK;
  // The scout has no variants, so a visit closes its site's latch. The latches
  // that are closed in the end show where the scout has been.
  for (uint32_t site = 0; site < self->unit->tables->site_count; site++)
    if (is_in_function(site))
      self->unit->latches[site] = fep_clock->epoch;
  // The scout's restore takes these callbacks out again.
  struct fep_unit *unit;
  for (size_t i = 0; self->wanted_count && (unit = __fep_programs_unit(i)); i++)
    unit->compare = __fep_compare;
  __fep_watch_pages(self->wanted, self->wanted_count, self->allowance);
}

void __fep_scouts_on_return(fep_site_id function,
                            const struct fep_frame *frame) {
  if (function != self->function)
    return;
  if (is_scouting() && ++self->returns == self->due)
    set_landmark(frame);
  // Once the original has passed the landmark, no group can come to it.
  if (fep_core->depth == 0 && __fep_returns_of(function)->count >= self->due) {
    drop_report();
    self->function = FEP_NO_SITE;
  }
}

// A follower would have read another time, so this scout can speak for none.
void __fep_scouts_on_clock(void) {
  if (is_scouting())
    fep_doubt(FEP_UNKNOWN_CALL);
}

// If the instruction that faulted was being traced, its page would stay open.
void __fep_scouts_on_handler(void) {
  if (is_scouting())
    fep_doubt(FEP_HANDLES_SIGNAL);
}

bool __fep_scouts_on_fault(const siginfo_t *info, void *context) {
  if (info->si_signo == SIGSEGV && info->si_code == SEGV_ACCERR)
    return __fep_note_use((uint64_t)info->si_addr, context);
  return info->si_signo == SIGTRAP && info->si_code == TRAP_TRACE &&
         __fep_end_use(context);
}

void __fep_scouts_on_end(struct fep_ending ending) {
  if (!is_scouting())
    return;
  const bool has_landmark = self->stage == PAST_LANDMARK;
  if (has_landmark)
    __fep_stop_watching();
  if (!has_landmark || ending.kind != FEP_EXITED)
    return drop_report();
  self->stage = REPORTED;
  self->ending = ending;
  self->steps -= fep_steps_left();
  for (uint32_t site = 0; site < self->unit->tables->site_count; site++)
    if (is_in_function(site))
      self->sites[__fep_id_of(self->unit, site)].is_on_scouts_way =
          self->unit->latches[site] != fep_clock->epoch;
}

// Following the scout.

static bool is_at_landmark(const struct fep_frame *frame) {
  const struct place here = place_of(frame);
  return fep_same_bytes((const char *)&here, (const char *)&self->landmark,
                        sizeof here);
}

void __fep_scouts_on_checkpoint(fep_site_id function, fep_site_id site,
                                const struct fep_frame *frame) {
  self->missed.count = 0;
  if (self->stage != REPORTED || function != self->function ||
      self->sites[site].is_on_scouts_way || self->steps > fep_steps_left() ||
      !is_at_landmark(frame))
    return;
  const struct fep_range latches = {(uint64_t)self->unit->latches,
                                    self->unit->tables->site_count};
  struct fep_changes *changes = &self->missed;
  enum fep_notice worst =
      __fep_find_changes(frame, latches, changes) ? FEP_UNNOTICED : FEP_NOTICED;
  for (size_t i = 0; i < changes->count && worst != FEP_NOTICED; i++) {
    const enum fep_notice notice = __fep_notice_of(changes->pages[i]);
    worst = notice > worst ? notice : worst;
  }
  if (worst == FEP_NOTICED)
    changes->count = 0;
  if (worst != FEP_UNNOTICED)
    return;
  fep_set_steps_left(fep_steps_left() - self->steps);
  fep_count_shortcut(FEP_SEND_SCOUTS);
  __fep_end_run_as(self->ending);
}
