// The runs of one test. The original's run is the outermost. Where mutants part
// from a run, that run waits, and the groups run one after another:
//
//   __fep_on_visit -> visit -> split -> go_on -> the program, as a group
//   __fep_end_run -> __fep_restore -> go_on -> the next group, or the run that
//                                              was waiting
//
// No function returns across a split or an end. `go_on` jumps into the program,
// and the engine's next entry starts with an empty stack.

#include "runtime/snapshot/core/case_results.h"
#include "runtime/snapshot/core/extra_calls.h"
#include "runtime/snapshot/core/forecasts.h"
#include "runtime/snapshot/core/steps.h"
#include "runtime/snapshot/core/traps.h"
#include "runtime/snapshot/core/units.h"
#include "runtime/snapshot/kernel/changes.h"
#include "runtime/snapshot/kernel/clocks.h"
#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/kernel/signals.h"
#include "runtime/snapshot/search/features.h"
#include "runtime/snapshot/search/search.h"
#include "runtime/snapshot/shortcuts/hooks.h"
#include "runtime/timeline.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>

enum { SCRATCH_SIZE = 64 << 20 };

// A run that waits at a split, with all that it takes to go on from there.
struct waiting_run {
  struct fep_group group;           // Its mutants that have not parted.
  const struct fep_departure *next; // Leads the next group to run.
  struct fep_evaluation at; // Only the unit, the site and the operands are set.
  uint32_t entry;           // One of the variants that parted there.
  struct fep_frame *frame;
  struct fep_float_state floats;
  int64_t steps_left;
  struct fep_moment moment;
  struct fep_snapshot memory;
  const void *case_results;
  uint32_t *room; // For the entries of each group in turn.
  // The top of the scratch memory before the split, and after it.
  char *visit_top, *group_top;
};

struct runs {
  // A copy that the program cannot reach. Its group is the current run's.
  struct fep_state state;

  int log;
  struct fep_report report;
  int64_t first_steps;        // Those that were left when the engine started.
  uint64_t run_count;         // Without the original's.
  struct fep_ending *endings; // For each variant.
  struct fep_departure *departures;
  struct fep_scratch scratch;
  struct fep_timeline time;
  struct fep_frame *frame; // Of the current visit.

  struct waiting_run waiting[FEP_MAX_DEPTH]; // By depth.
};

FEP_STATE(FEP_RUNS_AREA, struct runs);

uint64_t __fep_progress(void) {
  return (self->run_count << 32) + fep_steps_left();
}

struct fep_timeline *__fep_timeline(void) { return &self->time; }

void __fep_report_life(void) { FEP_SYSCALL(utimensat, self->log); }

static struct fep_ending unsure(enum fep_doubt reason) {
  return (struct fep_ending){.kind = FEP_UNSURE, .value = reason};
}

// The endings move from their variants' numbers to their entries' places. No
// number is lower than its place, so none is overwritten too soon.
static void gather_endings(void) {
  const struct fep_group *all = &self->state.group;
  for (size_t i = 0; i < all->count; i++) {
    self->endings[i] = self->endings[all->entries[i] & FEP_VARIANT_NUMBER];
    if ((self->endings[i].kind == FEP_NEVER_PARTED) !=
        !(all->entries[i] & FEP_VARIANT_PARTED))
      self->endings[i] = unsure(FEP_DAMAGED);
  }
}

// One call writes it all, since forecasts may end at the same time.
static void log_all(struct fep_report *report) {
  // Only in a forecast can the original itself make a call that is new.
  if (self->state.group.count)
    __fep_note_extra_calls(self->state.group.entries[0]);
  const struct fep_extra_call *extra_calls =
      __fep_extra_calls(&report->extra_call_count);
  const struct fep_range results =
      __fep_kept_case_results(&report->case_results_count);
  const struct iovec parts[] = {
      {report, sizeof *report},
      {self->endings, self->state.group.count * sizeof *self->endings},
      {(void *)extra_calls, report->extra_call_count * sizeof *extra_calls},
      {(void *)results.start, results.size}};
  FEP_SYSCALL(writev, self->log, parts, sizeof parts / sizeof *parts);
}

// Writes the log that `fep_report` describes, and ends the process.
_Noreturn static void report(struct fep_ending original) {
  struct fep_report *report = &self->report;
  report->runs = self->run_count;
  report->original = original;
  report->last_call = fep_core->last_call;
  report->has_written_files = fep_core->has_written_files;
  report->has_told_time = fep_core->has_told_time;
  fep_copy(report->shortcuts_taken, fep_core->shortcuts_taken,
           sizeof report->shortcuts_taken);
  if (original.kind != FEP_UNSURE) {
    gather_endings();
    if (!fep_core->is_forecasting ||
        __fep_conclude_forecast(report, self->endings))
      log_all(report);
  } else if (!fep_core->is_forecasting) {
    FEP_SYSCALL(write, self->log, report, sizeof *report);
    // The kernel writes as much of the path as can be read.
    if (report->last_call == SYS_openat)
      FEP_SYSCALL(write, self->log, fep_core->last_path, 256);
  }
  for (;;)
    FEP_SYSCALL(exit_group, 0);
}

void __fep_abandon(enum fep_doubt reason) {
  // The log of a search is sound as far as it goes.
  if (fep_core->is_searching)
    FEP_SYSCALL(exit_group, 0);
  report(unsure(reason));
}

static void set_budget(int64_t budget, int64_t usual_steps) {
  fep_set_steps_left(budget);
  self->first_steps = budget;
  fep_core->left_at_usual_end = budget - usual_steps;
}

void __fep_renew_original(struct fep_group group, int64_t budget,
                          int64_t usual_steps) {
  self->state.group = group;
  fep_clock->epoch = 1;
  set_budget(budget, usual_steps);
  fep_hook_run(FEP_WITHOUT_MUTANTS, 0);
}

struct fep_ending __fep_take_ending(uint32_t entry) {
  struct fep_ending *place = &self->endings[entry & FEP_VARIANT_NUMBER];
  const struct fep_ending ending = *place;
  *place = (struct fep_ending){.kind = FEP_NEVER_PARTED};
  return ending;
}

static void record(const struct fep_group *group, struct fep_ending ending) {
  for (size_t i = 0; i < group->count; i++)
    if (!(group->entries[i] & FEP_VARIANT_PARTED))
      self->endings[group->entries[i] & FEP_VARIANT_NUMBER] = ending;
}

static uint64_t changes_at(struct fep_ending ending) {
  if (!self->state.session->compares_files ||
      ending.kind == FEP_WROTE_WRONG_BYTE)
    return 0;
  if (fep_is_hang(ending))
    return __fep_has_fed_pipe();
  return __fep_digest_files() +
         (fep_core->is_forecasting ? __fep_digest_process() : 0);
}

static int64_t steps_taken(void) {
  return self->first_steps - fep_steps_left();
}

static struct fep_ending ending_now(enum fep_ending_kind kind, int value) {
  if (kind == FEP_UNSURE)
    return unsure(value);
  struct fep_ending ending = {.kind = kind,
                              .has_whole_output = __fep_has_whole_output(),
                              .value = (uint8_t)value,
                              .steps = steps_taken()};
  // The alarm would ring.
  if (fep_is_hang(ending) && fep_kernel->alarm_time)
    return unsure(FEP_HANDLES_SIGNAL);
  ending.changes = changes_at(ending);
  return __fep_keep_case_results(&ending.case_results) ? ending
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
                      const struct fep_effect *effect,
                      const struct fep_frame *frame) {
  fep_note_infection(&self->state);
  const int signal = signal_of(effect);
  if (signal)
    __fep_deliver_fault(signal, (uint64_t)frame);
  return __fep_apply(e, effect);
}

static bool has_one_site(const struct fep_group *group) {
  uint32_t flags = 0;
  for (size_t i = 0; i < group->count; i++)
    flags |= group->entries[i];
  return !(flags & FEP_VARIANT_HAS_SIBLINGS);
}

// Opens the latches to the current group's variants. No latch needs closing: a
// restore does that, and so does a new epoch.
static void begin_run(const struct waiting_run *from, size_t depth) {
  if (!has_one_site(&self->state.group)) {
    fep_hook_run(FEP_AT_MANY_SITES, depth);
    __fep_open_all_latches(&self->state.group);
    return;
  }
  fep_hook_run(FEP_AT_ONE_SITE, depth);
  const struct fep_unit *unit = from->at.unit;
  unit->latches[from->at.site - fep_sites(unit)] = fep_clock->epoch;
  unit->latches[from->at.site->function] = fep_clock->epoch;
}

static struct fep_group form(const struct fep_departure *leader,
                             uint32_t *room) {
  return __fep_form_group(leader, fep_siblings(&self->state), room);
}

// A waiting run with no mutants left need not go on, so its last group can take
// its place and needs no restore. But the original's run must always go on.
static bool can_give_way(const struct waiting_run *run) {
  return !run->next->next_leader && run->group.live == 0 && fep_core->depth > 0;
}

// A group whose effect is a fatal signal gets its ending with no run.
static void pass_faults(struct waiting_run *run) {
  for (; run->next && !can_give_way(run); run->next = run->next->next_leader) {
    const int signal = signal_of(&run->next->effect);
    if (!signal || __fep_is_handled(signal))
      return;
    const struct fep_group group = form(run->next, run->room);
    record(&group, ending_now(FEP_SIGNALLED, signal));
  }
}

void __fep_run_ahead(void) {
  const struct waiting_run *original = self->waiting;
  fep_set_steps_left(original->steps_left);
  fep_core->depth = 1;
  self->run_count++;
  self->scratch.top = original->group_top;
  fep_clock->epoch = fep_core->depth + 1;
  self->state.group = (struct fep_group){0};
  // This run's state is compared with those of groups, and each of them has
  // infected the current case.
  fep_note_infection(&self->state);
  fep_hook_run(FEP_WITHOUT_MUTANTS, 0);
  original->at.unit->latches[original->at.site->function] = fep_clock->epoch;
  __fep_resume(original->frame, 0, &original->floats);
}

// Starts the next group of the innermost waiting run. If there is none, lets
// that run go on. Memory must be as that run left it.
_Noreturn static void go_on(void) {
  const size_t depth = fep_core->depth;
  struct waiting_run *run = &self->waiting[depth];
  __fep_restore_case_results(run->case_results);
  fep_set_steps_left(run->steps_left);
  pass_faults(run);
  const struct fep_departure *leader = run->next;
  if (leader && depth == 0)
    fep_hook_next_group(run->at.unit, run->at.site);
  const bool nests = leader && !can_give_way(run);
  fep_core->depth += nests;
  self->scratch.top = nests ? run->group_top : run->visit_top;
  fep_clock->epoch = fep_core->depth + 1;
  fep_end_wait(&self->time, &run->moment);
  if (!leader) {
    self->state.group = run->group;
    if (depth > 0) {
      begin_run(run, depth);
    } else {
      fep_hook_run(FEP_WITHOUT_MUTANTS, depth);
      __fep_note_extra_calls(run->entry);
    }
    __fep_resume(run->frame, 0, &run->floats);
  }
  self->run_count++;
  run->next = leader->next_leader;
  self->state.group = form(leader, nests ? run->room : run->group.entries);
  begin_run(run, depth);
  struct fep_float_state floats = run->floats;
  floats.sse |= leader->effect.raised;
  __fep_resume(run->frame, apply(&run->at, &leader->effect, run->frame),
               &floats);
}

void __fep_end_run(enum fep_ending_kind kind, int value) {
  __fep_end_run_as(ending_now(kind, value));
}

void __fep_end_run_as(struct fep_ending ending) {
  ending.steps = steps_taken();
  if (fep_core->depth == 0 && fep_core->is_searching)
    __fep_end_pass(ending);
  if (fep_core->depth == 0)
    report(ending);
  fep_hook_end(ending);
  record(&self->state.group, ending);
  __fep_restore(&self->waiting[--fep_core->depth].memory);
  go_on();
}

// Makes the current run wait. All that can fail comes before the mutants of
// `departures` leave its group, so that a doubt still covers them.
_Noreturn static void split(const struct fep_evaluation *e,
                            struct fep_departure *departures, size_t count) {
  if (fep_core->depth == FEP_MAX_DEPTH)
    fep_doubt(FEP_NO_ROOM);
  struct waiting_run *run = &self->waiting[fep_core->depth];
  run->moment = fep_begin_wait(&self->time);
  run->visit_top = self->scratch.top;
  const size_t size = count * sizeof *departures;
  void *kept = fep_take(&self->scratch, size);
  fep_copy(kept, departures, size);
  run->room =
      fep_take(&self->scratch, self->state.group.count * sizeof *run->room);
  run->case_results = __fep_save_case_results(&self->scratch);
  __fep_save(&run->memory, fep_core->depth ? &self->scratch : NULL);
  run->group_top = self->scratch.top;

  run->at.unit = e->unit;
  run->at.site = e->site;
  run->at.operands = e->operands;
  run->entry = departures->entry;
  run->frame = self->frame;
  fep_save_float_state(&run->floats);
  run->floats.sse = e->float_status;
  run->steps_left = fep_steps_left();
  run->group = self->state.group;
  run->next = __fep_part(&run->group, fep_siblings(&self->state), kept, count);
  fep_hook_split(e->unit, e->site);
  go_on();
}

static uint32_t visit(struct fep_state *state, struct fep_evaluation *e,
                      uint32_t *entries, size_t count) {
  fep_hook_evaluation(e, &state->group, entries, count);
  if (fep_core->seeks_gaps && fep_core->depth == 0)
    __fep_note_gaps(e, *entries);
  struct fep_departure *departures = self->departures;
  const size_t departing =
      fep_find_departures_off_clock(&self->time, e, entries, count, departures);
  if (departing == 0)
    return 0;
  if (fep_core->depth > 0 &&
      fep_stays_whole(&state->group, departures, departing))
    return apply(e, &departures->effect, self->frame);
  split(e, departures, departing);
}

uint32_t __fep_on_visit(struct fep_unit *unit, uint32_t site,
                        uint64_t *operands, struct fep_frame *frame) {
  const int32_t choice = fep_hook_visit(unit, site, operands);
  if (choice > 0)
    fep_note_infection(&self->state);
  if (choice >= 0)
    return choice;
  self->frame = frame;
  // This calls `visit`, if the group has a variant at the site.
  return __fep_visit_site(&self->state, __fep_copy_of(unit, site), site,
                          operands);
}

void __fep_on_refuel(const struct fep_frame *frame) {
  if (fep_steps_left() < 0)
    __fep_end_run(FEP_OUT_OF_STEPS, 0);
  fep_hook_pause(frame);
}

void __fep_on_leave(struct fep_unit *unit, uint32_t site,
                    const struct fep_frame *frame) {
  fep_hook_return(__fep_id_of(__fep_copy_of(unit, site), site), frame);
}

// A restore can undo the loading of a unit, so one unit can come here in many
// runs.
static void add_unit(void *argument) {
  struct fep_unit *unit = argument;
  self->state.reads_float_flags = __fep_state->reads_float_flags;
  __fep_open_latches(&self->state.group, __fep_keep_unit(unit),
                     fep_clock->epoch);
  unit->visit = __fep_enter_visit;
  fep_hook_unit(unit);
  if (fep_core->is_searching)
    __fep_search_on_unit(unit);
}

static void attach(struct fep_state *state, struct fep_unit *unit) {
  (void)state;
  __fep_enter(add_unit, unit);
}

// `argument` points to a clock's id, and gets that clock's time.
static void replace_clock_by_time(void *argument) {
  int64_t *value = argument;
  *value = __fep_show_time((int)*value);
}

static int64_t read_time(int clock) {
  int64_t value = clock;
  __fep_enter(replace_clock_by_time, &value);
  return value;
}

static void end_as_failure(void *unused) {
  (void)unused;
  if (!fep_may_take(FEP_STOP_AT_FAILURE))
    return;
  fep_count_shortcut(FEP_STOP_AT_FAILURE);
  __fep_end_run(FEP_EXITED, 1);
}

static void fail_now(void) { __fep_enter(end_as_failure, NULL); }

// `argument` is the state that lies in the program's memory.
static void take_over(void *argument) {
  struct fep_state *shown = argument;
  struct fep_state *state = &self->state;
  const struct fep_session *session = shown->session;
  fep_copy(state, shown, sizeof *state);
  fep_core->is_forecasting = state->is_forecasting;
  fep_core->process =
      (int)(state->is_forecasting ? FEP_SYSCALL(getppid) : FEP_SYSCALL(getpid));
  fep_core->patience_ms = session->patience_ms;
  self->log = __fep_open(state, FEP_LOG_FILE, "", O_WRONLY | O_APPEND);
  // A library's constructor may have started a thread.
  if (self->log < 0 || !__fep_has_one_thread() || !__fep_take_clocks(state))
    fep_doubt(FEP_UNSUPPORTED);
  fep_core->shortcuts = session->entry_count ? session->shortcuts : 0;

  const size_t count = state->group.count, size = count * sizeof(uint32_t);
  state->group.entries = __fep_allocate(size);
  fep_copy(state->group.entries, shown->group.entries, size);
  const size_t variants =
      count ? (state->group.entries[count - 1] & FEP_VARIANT_NUMBER) + 1 : 0;
  self->endings = __fep_allocate(variants * sizeof *self->endings);
  for (size_t i = 0; i < count; i++)
    if (state->group.entries[i] & FEP_VARIANT_PARTED)
      self->endings[state->group.entries[i] & FEP_VARIANT_NUMBER].kind =
          FEP_LEFT_OUT;
  self->departures = __fep_allocate(count * sizeof *self->departures);
  self->scratch = fep_make_scratch(SCRATCH_SIZE);
  __fep_start_case_results(state);
  state->known.protection_of = __fep_protection_of;
  *fep_clock = session->clock;
  set_budget(session->clock.fuel, (int64_t)session->original_steps);
  __fep_start_forecasts(state);
  fep_hook_start(&self->scratch);
  if (session->search)
    __fep_prepare_search(state, self->log);
  shown->clock = fep_clock;
  shown->tracks = __fep_start_extra_calls(session);
  shown->group = (struct fep_group){0};

  FEP_SYSCALL(mprotect, session, session->output + session->output_size,
              PROT_READ);
  __fep_start_kernel(state, self->log);
  __fep_set_traps();
  __fep_protect_memory();
}

// With no report, the supervisor gives the test to another engine.
static void start(struct fep_state *state) {
  // Outside a forecast, the process must be the supervisor's own child. If a
  // script started it, the test would not be over when this process ends.
  if (!state->is_forecasting &&
      FEP_SYSCALL(getppid) != state->session->supervisor)
    FEP_SYSCALL(kill, 0, SIGKILL);
  if (!__fep_map_engine())
    FEP_SYSCALL(exit_group, 0);
  __fep_enter(take_over, state);
  if (state->session->search)
    __fep_enter_origin();
}

const struct fep_engine __fep_snapshot_engine = {.start = start,
                                                 .attach = attach,
                                                 .visit = visit,
                                                 .refuel = __fep_enter_refuel,
                                                 .read_time = read_time,
                                                 .fail_now = fail_now,
                                                 .mark_case =
                                                     __fep_enter_case_event};
