#include "runtime/snapshot/search/search.h"

#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/search/features.h"
#include "runtime/snapshot/search/inputs.h"
#include "runtime/snapshot/search/notes.h"

enum pass { RECORDING, COMPARING, JUDGING };

enum {
  MOST_OUTPUT = 4 << 20,
  // What a run costs beside its steps, and what one costs that gets stuck.
  RUN_COST = 200,
  DOUBT_COST = 1 << 20,
};

struct target {
  uint32_t entry, kills;
  uint64_t cost;
};

struct search {
  const struct fep_search *plan;
  struct fep_frame *frame; // Of the origin.
  struct fep_float_state floats;
  struct fep_group mutants; // The room for a pass's own entries.
  struct target *targets;   // One for each of them.
  char *output;
  int64_t cost;
  int64_t credit; // In steps. See `is_worth_judging`.

  // Of the current input.
  uint32_t index;
  const struct fep_part *input;
  enum pass pass;
  struct fep_ending original;
  uint64_t output_size;
};

FEP_STATE(FEP_SEARCH_AREA, struct search);

static bool is_asked(enum fep_search_flag flag) {
  return self->plan->flags & flag;
}

void __fep_prepare_search(struct fep_state *state, int log) {
  self->plan = fep_session_array(state, state->session->search);
  self->input = (const struct fep_part *)(self->plan + 1);
  self->mutants = state->group;
  self->targets = __fep_allocate(state->group.count * sizeof *self->targets);
  for (size_t i = 0; i < state->group.count; i++)
    self->targets[i].entry = state->group.entries[i];
  self->output = __fep_allocate(MOST_OUTPUT);
  __fep_start_notes(log);
  __fep_start_features(self->plan, state);
}

static struct fep_group living_mutants(void) {
  for (size_t i = 0; i < self->mutants.count; i++) {
    const struct target *each = &self->targets[i];
    const bool is_out =
        each->kills >= FEP_KILLS_PER_MUTANT && !is_asked(FEP_KEEP_KILLED);
    self->mutants.entries[i] = each->entry | (is_out ? FEP_VARIANT_PARTED : 0);
  }
  return self->mutants;
}

static int64_t budget_of_mutants(void) {
  const int64_t scaled = self->plan->step_factor * self->original.steps;
  return scaled > self->plan->step_floor ? scaled : self->plan->step_floor;
}

_Noreturn static void begin(enum pass pass) {
  self->pass = pass;
  __fep_return_to_origin();
  if (pass == JUDGING) {
    __fep_expect_output(self->output, self->output_size);
    __fep_renew_original(living_mutants(), budget_of_mutants(),
                         self->original.steps);
  } else {
    __fep_capture_output(self->output, MOST_OUTPUT);
    __fep_renew_original((struct fep_group){0}, self->plan->most_steps, 0);
  }
  fep_core->seeks_gaps = pass == JUDGING && is_asked(FEP_SEEK_FEATURES);
  __fep_present_input(self->input);
  __fep_resume(self->frame, 0, &self->floats);
}

void __fep_on_origin(struct fep_frame *frame) {
  fep_core->is_searching = true;
  self->frame = frame;
  fep_save_float_state(&self->floats);
  __fep_set_origin();
  begin(RECORDING);
}

void __fep_search_on_unit(struct fep_unit *unit) {
  if (self->pass == RECORDING && is_asked(FEP_SEEK_FEATURES))
    __fep_record_probes(unit);
  if (self->pass == COMPARING)
    __fep_log_comparisons(unit);
}

_Noreturn static void finish(void) {
  for (size_t i = 0; i < self->mutants.count; i++) {
    const struct target *each = &self->targets[i];
    if (each->cost)
      __fep_note(FEP_COST, each->entry, each->cost, 0);
  }
  __fep_note(FEP_INPUTS_TRIED, FEP_NO_INDEX, self->index, 0);
  __fep_log_trial(FEP_NO_INDEX, self->original);
  for (;;)
    FEP_SYSCALL(exit_group, 0);
}

_Noreturn static void take_next_input(void) {
  const bool is_news =
      self->mutants.count == 0 && self->original.kind != FEP_EXITED;
  if (is_news || __fep_has_notes() || is_asked(FEP_LOG_COMPARISONS))
    __fep_log_trial(self->index, self->original);
  self->input = __fep_input_after(self->input);
  if (++self->index == self->plan->input_count ||
      self->cost > self->plan->allowance)
    finish();
  begin(RECORDING);
}

static void judge(struct target *target, struct fep_ending ending) {
  const bool is_unsure = ending.kind == FEP_UNSURE;
  const int64_t cost = is_unsure ? DOUBT_COST : RUN_COST + ending.steps;
  target->cost += cost;
  self->cost += cost;
  if (is_unsure)
    return;
  if (!fep_ends_alike(ending, self->original) || !ending.has_whole_output) {
    target->kills++;
    __fep_note(fep_is_hang(ending) ? FEP_SEEMS_TO_HANG : FEP_SEEMS_KILLED,
               target->entry, 0, 0);
  } else if (is_asked(FEP_SEEK_FEATURES)) {
    __fep_note_infection(target->entry, ending.steps - self->original.steps);
  }
}

// `again` is how the original has ended beside the mutants.
static void judge_all(struct fep_ending again) {
  const bool is_steady = fep_ends_alike(again, self->original);
  for (size_t i = 0; i < self->mutants.count; i++) {
    if (!(self->mutants.entries[i] & FEP_VARIANT_PARTED))
      continue;
    const struct fep_ending ending = __fep_take_ending(self->targets[i].entry);
    if (is_steady && ending.kind != FEP_NEVER_PARTED)
      judge(&self->targets[i], ending);
  }
}

// A long run costs its length again for each mutant, and seldom kills what a
// short one does not. So unless it shows something new, it is judged only as
// often as a fixed credit for each input pays for.
static bool is_worth_judging(struct fep_ending ending) {
  enum { INPUTS_PER_LONGEST_RUN = 50 };
  if (self->mutants.count == 0 && !is_asked(FEP_LOG_COMPARISONS))
    return false;
  if (self->plan->flags != FEP_SEEK_FEATURES || __fep_has_notes())
    return true;
  self->credit += self->plan->most_steps / INPUTS_PER_LONGEST_RUN;
  if (self->credit < ending.steps)
    return false;
  self->credit -= ending.steps;
  return true;
}

void __fep_end_pass(struct fep_ending ending) {
  self->cost +=
      ending.kind == FEP_UNSURE ? DOUBT_COST : RUN_COST + ending.steps;
  if (self->pass == JUDGING) {
    judge_all(ending);
    take_next_input();
  }
  if (self->pass == COMPARING)
    begin(JUDGING);
  self->original = ending;
  self->output_size = fep_kernel->output_size;
  if (is_asked(FEP_SEEK_FEATURES))
    __fep_note_recording(ending);
  if (ending.kind != FEP_EXITED || !is_worth_judging(ending))
    take_next_input();
  begin(is_asked(FEP_LOG_COMPARISONS) ? COMPARING : JUDGING);
}
