// The runs of one test. The original's is the outermost, and each waits at a
// site while the groups that part from it there run, one after another.

#include "runtime/snapshot/core/case_results.h"
#include "runtime/snapshot/core/extra_calls.h"
#include "runtime/snapshot/core/traps.h"
#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/shortcuts/endings.h"
#include "runtime/snapshot/shortcuts/formats.h"
#include "runtime/snapshot/shortcuts/hangs.h"
#include "runtime/snapshot/shortcuts/plans.h"
#include "runtime/snapshot/shortcuts/scouts.h"
#include "runtime/timeline.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
  // The epoch is a byte, and is the depth plus one.
  MAX_DEPTH = 250,
  // A plan costs about as much as this many visits.
  VISITS_BEFORE_PLAN = 6,
  SCRATCH_SIZE = 64 << 20,
};

// A run that waits.
struct level {
  struct fep_group group;
  const struct fep_departure *next; // Leads the next group to run.
  struct fep_evaluation at;
  uint32_t entry; // One that parted there.
  struct fep_frame *frame;
  struct fep_float_state floats;
  int64_t steps_left;
  struct fep_moment moment;
  struct fep_snapshot memory;
  const void *case_results;
  struct fep_calls *function; // The one that it is in.
  uint64_t returns;
  uint32_t *room; // For the entries of each group in turn.
  // The top of the scratch memory before the visit, and after it.
  char *visit_top, *group_top;
};

struct runs {
  // A copy that the program cannot reach.
  struct fep_state state;

  int log;
  uint32_t shortcuts;
  uint64_t count;
  uint64_t shortcuts_taken[FEP_SHORTCUT_KINDS];
  struct fep_ending *endings; // For each variant.
  struct fep_departure *departures;
  struct fep_scratch scratch;
  struct fep_timeline time;
  // Of the run in hand: the unit and the site where its plan applies, if any.
  uint64_t visit_count;
  const struct fep_unit *planned_unit;
  uint32_t planned_site;
  // Of the visit in hand.
  const struct fep_unit *unit; // The program's own.
  struct fep_frame *frame;

  size_t depth;
  struct level levels[MAX_DEPTH];
};

FEP_STATE(FEP_RUNS_AREA, struct runs);

bool __fep_may_take(enum fep_shortcut shortcut) {
  return self->depth > 0 && self->shortcuts & shortcut;
}

void __fep_count_shortcut(enum fep_shortcut shortcut) {
  self->shortcuts_taken[__builtin_ctz(shortcut)]++;
}

uint64_t __fep_progress(void) {
  return (self->count << 32) + __fep_steps_left();
}

void __fep_report_life(void) { FEP_SYSCALL(utimensat, self->log); }

static struct fep_ending unsure(enum fep_doubt reason) {
  return (struct fep_ending){.kind = FEP_UNSURE, .value = reason};
}

_Noreturn static void report(struct fep_ending original) {
  struct fep_report report = {.runs = self->count, .original = original};
  const struct fep_extra_call *extra_calls =
      __fep_extra_calls(&report.extra_call_count);
  const struct fep_range results =
      __fep_kept_case_results(&report.case_results_count);
  fep_copy(report.shortcuts_taken, self->shortcuts_taken,
           sizeof report.shortcuts_taken);
  FEP_SYSCALL(write, self->log, &report, sizeof report);
  if (original.kind != FEP_UNSURE) {
    const struct fep_group *all = &self->state.group;
    // No entry's variant has a lower number than its place.
    for (size_t i = 0; i < all->count; i++) {
      self->endings[i] = self->endings[all->entries[i] & FEP_VARIANT_NUMBER];
      if ((self->endings[i].kind == FEP_NEVER_PARTED) !=
          !(all->entries[i] & FEP_VARIANT_PARTED))
        self->endings[i] = unsure(FEP_DAMAGED);
    }
    FEP_SYSCALL(write, self->log, self->endings,
                all->count * sizeof *self->endings);
    FEP_SYSCALL(write, self->log, extra_calls,
                report.extra_call_count * sizeof *extra_calls);
    if (results.size)
      FEP_SYSCALL(write, self->log, results.start, results.size);
  }
  for (;;)
    FEP_SYSCALL(exit_group, 0);
}

void __fep_abandon(enum fep_doubt reason) { report(unsure(reason)); }

static void record(const struct fep_group *group, struct fep_ending ending) {
  for (size_t i = 0; i < group->count; i++)
    if (!(group->entries[i] & FEP_VARIANT_PARTED))
      self->endings[group->entries[i] & FEP_VARIANT_NUMBER] = ending;
}

static struct fep_ending ending_now(enum fep_ending_kind kind, int value) {
  struct fep_ending ending = {kind, __fep_has_whole_output(), (uint8_t)value,
                              0};
  return kind == FEP_UNSURE || __fep_keep_case_results(&ending.case_results)
             ? ending
             : unsure(FEP_NO_ROOM);
}

static int signal_of(const struct fep_effect *effect) {
  if (effect->address &&
      !__fep_allows(effect->address, fep_size_of(effect->stored_type),
                    PROT_WRITE))
    return SIGSEGV;
  return effect->signal;
}

static uint32_t apply(const struct fep_evaluation *e,
                      const struct fep_effect *effect) {
  fep_note_infection(&self->state);
  const int signal = signal_of(effect);
  if (signal)
    __fep_deliver(signal);
  return __fep_apply(e, effect);
}

static bool has_one_site(const struct fep_group *group) {
  uint32_t flags = 0;
  for (size_t i = 0; i < group->count; i++)
    flags |= group->entries[i];
  return !(flags & FEP_VARIANT_TWINNED);
}

// Gates need no closing: a restore does that, and so does a new epoch.
static void begin_run(const struct level *from) {
  self->visit_count = 0;
  self->planned_unit = NULL;
  const bool is_here = has_one_site(&self->state.group);
  const struct fep_unit *unit = from->at.unit;
  const uint32_t site = from->at.site - fep_sites(unit);
  __fep_begin_trail(is_here ? from->function : NULL, __fep_calls_of(unit, site),
                    from->returns);
  if (!is_here) {
    __fep_open_all_gates(&self->state.group);
    return;
  }
  unit->gates[site] = fep_clock->epoch;
  unit->gates[from->at.site->function] = fep_clock->epoch;
}

static struct fep_group form(const struct fep_departure *leader,
                             uint32_t *room) {
  return __fep_form_group(leader, fep_twins(&self->state), room);
}

// The run of the original never follows a mutant.
static bool can_give_way(const struct level *level) {
  return !level->next->next_leader && level->group.live == 0 && self->depth > 0;
}

// A fault needs no run to show what it does.
static void pass_faults(struct level *level) {
  for (; level->next && !can_give_way(level);
       level->next = level->next->next_leader) {
    const int signal = signal_of(&level->next->effect);
    if (!signal || __fep_is_handled(signal))
      return;
    const struct fep_group group = form(level->next, level->room);
    record(&group, ending_now(FEP_SIGNALLED, signal));
  }
}

// Its steps are set while it may take no shortcut, since a watch for hangs
// would read all of memory.
_Noreturn static void send_scout(const struct level *level) {
  __fep_set_steps_left(level->steps_left);
  self->depth = 1;
  self->count++;
  self->scratch.top = level->group_top;
  fep_clock->epoch = self->depth + 1;
  self->state.group = (struct fep_group){0};
  self->planned_unit = NULL;
  // Its landmark is for groups, which have all parted in this case.
  fep_note_infection(&self->state);
  __fep_begin_trail(NULL, NULL, 0);
  __fep_begin_scout(level->at.unit, level->at.site);
  __fep_resume(level->frame, 0, &level->floats);
}

// Memory is as the innermost waiting run left it. Starts its next group, or
// lets it go on. If it has no mutants left, the last group takes its place.
_Noreturn static void go_on(void) {
  struct level *level = &self->levels[self->depth];
  __fep_restore_case_results(level->case_results);
  pass_faults(level);
  const struct fep_departure *leader = level->next;
  if (leader && self->depth == 0 && self->shortcuts & FEP_SEND_SCOUTS &&
      __fep_is_scout_due(level->function))
    send_scout(level);
  const bool nests = leader && !can_give_way(level);
  self->depth += nests;
  self->scratch.top = nests ? level->group_top : level->visit_top;
  fep_clock->epoch = self->depth + 1;
  __fep_set_steps_left(level->steps_left);
  fep_end_wait(&self->time, &level->moment);
  if (!leader) {
    self->state.group = level->group;
    if (self->depth > 0)
      begin_run(level);
    else
      __fep_note_extra_calls(level->entry);
    self->planned_unit = NULL;
    __fep_resume(level->frame, 0, &level->floats);
  }
  self->count++;
  level->next = leader->next_leader;
  self->state.group = form(leader, nests ? level->room : level->group.entries);
  begin_run(level);
  struct fep_float_state floats = level->floats;
  floats.sse |= leader->effect.raised;
  __fep_resume(level->frame, apply(&level->at, &leader->effect), &floats);
}

void __fep_end_run(enum fep_ending_kind kind, int value) {
  __fep_end_run_as(ending_now(kind, value));
}

void __fep_end_run_as(struct fep_ending ending) {
  if (self->depth == 0)
    report(ending);
  if (__fep_is_scouting())
    __fep_end_scout(ending);
  __fep_end_trail(ending);
  __fep_forget_miss();
  record(&self->state.group, ending);
  __fep_restore(&self->levels[--self->depth].memory);
  go_on();
}

// Whatever can fail does so while the group is still whole.
_Noreturn static void split(const struct fep_evaluation *e,
                            struct fep_departure *departures, size_t count) {
  if (self->depth == MAX_DEPTH)
    fep_doubt(FEP_NO_ROOM);
  struct level *level = &self->levels[self->depth];
  level->moment = fep_begin_wait(&self->time);
  level->visit_top = self->scratch.top;
  const size_t size = count * sizeof *departures;
  void *kept = fep_take(&self->scratch, size);
  fep_copy(kept, departures, size);
  level->room =
      fep_take(&self->scratch, self->state.group.count * sizeof *level->room);
  level->case_results = __fep_save_case_results(&self->scratch);
  __fep_save(&level->memory, self->depth ? &self->scratch : NULL);
  level->group_top = self->scratch.top;

  level->at.unit = e->unit;
  level->at.site = e->site;
  level->at.operands = e->operands;
  level->entry = departures->entry;
  level->function = __fep_calls_of(e->unit, e->site->function);
  level->returns =
      self->depth ? __fep_returns_on_trail() : level->function->returns;
  if (self->depth == 0)
    __fep_forget_endings();
  level->frame = self->frame;
  fep_save_float_state(&level->floats);
  level->floats.sse = e->float_status;
  level->steps_left = __fep_steps_left();
  level->group = self->state.group;
  level->next = __fep_part(&level->group, fep_twins(&self->state), kept, count);
  go_on();
}

// A mutant with no variant here would need the original's effect.
static void plan(const struct fep_evaluation *e, const uint32_t *entries,
                 size_t count) {
  size_t live = 0;
  for (size_t i = 0; i < count; i++)
    live += !(entries[i] & FEP_VARIANT_PARTED);
  if (__fep_may_take(FEP_FOLLOW_PLANS) && live == self->state.group.live &&
      __fep_make_plan(e, entries, count)) {
    self->planned_unit = self->unit;
    self->planned_site = e->site - fep_sites(e->unit);
  }
}

static uint32_t visit(struct fep_state *state, struct fep_evaluation *e,
                      uint32_t *entries, size_t count) {
  if (++self->visit_count == VISITS_BEFORE_PLAN)
    plan(e, entries, count);
  struct fep_departure *departures = self->departures;
  const size_t departing =
      fep_find_departures_untimed(&self->time, e, entries, count, departures);
  if (departing == 0)
    return 0;
  if (self->depth > 0 && fep_stays_whole(&state->group, departures, departing))
    return apply(e, &departures->effect);
  split(e, departures, departing);
}

uint32_t __fep_on_visit(struct fep_unit *unit, uint32_t site,
                        uint64_t *operands, struct fep_frame *frame) {
  __fep_break_trail();
  if (unit && unit == self->planned_unit && site == self->planned_site) {
    const int32_t choice = __fep_follow_plan(operands);
    if (choice > 0)
      fep_note_infection(&self->state);
    if (choice >= 0) {
      __fep_count_shortcut(FEP_FOLLOW_PLANS);
      return choice;
    }
    // A signal costs more than many visits do.
    if (choice == FEP_FAULTED)
      self->planned_unit = NULL;
  }
  const struct fep_unit *copy = __fep_copy_of(unit, site);
  self->unit = unit;
  self->frame = frame;

  return __fep_visit_site(&self->state, copy, site, operands);
}

void __fep_on_leave(struct fep_unit *unit, uint32_t site,
                    const struct fep_frame *frame) {
  struct fep_calls *function = __fep_calls_of(__fep_copy_of(unit, site), site);
  if (self->depth == 0) {
    function->returns++;
    __fep_on_originals_return(function);
  } else if (self->state.group.count == 0) {
    __fep_on_scouts_return(function, frame);
  } else {
    __fep_mark_trail(function, frame);
  }
}

// Each run that began before the unit was loaded comes here.
static void add_unit(void *argument) {
  struct fep_unit *unit = argument;
  self->state.reads_float_flags = __fep_state->reads_float_flags;
  __fep_open_gates(&self->state.group, __fep_keep_unit(unit), fep_clock->epoch);
  unit->visit = __fep_enter_visit;
  if (self->shortcuts & FEP_REUSE_ENDINGS)
    unit->leave = __fep_enter_leave;
  if (self->shortcuts & FEP_REUSE_FORMATS)
    __fep_take_printing(unit);
}

static void attach(struct fep_state *state, struct fep_unit *unit) {
  (void)state;
  __fep_enter(add_unit, unit);
}

static void replace_clock_by_time(void *argument) {
  int64_t *value = argument;
  const int64_t now = __fep_read_time(&self->time, (int)*value);
  if (now < 0 || __fep_is_scouting())
    fep_doubt(FEP_UNKNOWN_CALL);
  *value = now;
  // No earlier state tells what follows, since none holds the time.
  fep_kernel->varying_answers++;
  __fep_break_trail();
}

static int64_t read_time(int clock) {
  int64_t value = clock;
  __fep_enter(replace_clock_by_time, &value);
  return value;
}

// A library's constructor may have opened a file or started a thread.
static bool is_pristine(void) {
  struct stat tasks;
  return self->log == 3 &&
         FEP_SYSCALL(newfstatat, AT_FDCWD, "/proc/self/task", &tasks, 0) == 0 &&
         tasks.st_nlink == 3;
}

static void take_over(void *argument) {
  struct fep_state *shown = argument;
  struct fep_state *state = &self->state;
  const struct fep_session *session = shown->session;
  fep_copy(state, shown, sizeof *state);
  self->log = __fep_open(state, FEP_LOG_FILE, "", O_WRONLY | O_APPEND);
  if (!is_pristine() || !__fep_take_clocks(state))
    fep_doubt(FEP_UNSUPPORTED);
  self->shortcuts = session->entry_count ? session->shortcuts : 0;
  if (self->shortcuts & FEP_REUSE_FORMATS)
    __fep_start_formats(self->shortcuts & FEP_COUNT_SHORTCUTS);
  if (self->shortcuts & FEP_FOLLOW_PLANS && !__fep_start_plans())
    self->shortcuts &= ~FEP_FOLLOW_PLANS;
  const size_t count = state->group.count, size = count * sizeof(uint32_t);
  state->group.entries = __fep_allocate(size);
  fep_copy(state->group.entries, shown->group.entries, size);
  const size_t variants =
      count ? (state->group.entries[count - 1] & FEP_VARIANT_NUMBER) + 1 : 0;
  self->endings = __fep_allocate(variants * sizeof *self->endings);
  self->departures = __fep_allocate(count * sizeof *self->departures);
  self->scratch = fep_make_scratch(SCRATCH_SIZE);
  __fep_start_case_results(state);
  state->known.protection_of = __fep_protection_of;
  __fep_start_clock(session, &self->scratch);
  shown->clock = fep_clock;
  shown->tracks = __fep_start_extra_calls(session);
  shown->group = (struct fep_group){0};

  FEP_SYSCALL(mprotect, session, session->output + session->output_size,
              PROT_READ);
  __fep_start_kernel(state);
  __fep_set_traps(session->patience_ms);
  __fep_protect_memory();
}

// With no report, the supervisor gives the test to another engine.
static void start(struct fep_state *state) {
  // Under a script, the run does not end when this process does.
  if (FEP_SYSCALL(getppid) != state->session->supervisor || !__fep_map_engine())
    FEP_SYSCALL(kill, 0, SIGKILL);
  __fep_enter(take_over, state);
}

const struct fep_engine __fep_snapshot_engine = {.start = start,
                                                 .attach = attach,
                                                 .visit = visit,
                                                 .refuel = __fep_enter_refuel,
                                                 .read_time = read_time,
                                                 .mark_case =
                                                     __fep_enter_case_event};
