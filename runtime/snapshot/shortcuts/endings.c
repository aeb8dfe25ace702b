#include "runtime/snapshot/shortcuts/endings.h"

#include "runtime/snapshot/core/case_results.h"
#include "runtime/snapshot/core/steps.h"
#include "runtime/snapshot/shortcuts/differences.h"
#include "runtime/snapshot/shortcuts/hooks.h"

enum { TABLE_SIZE = 4096, MAX_TRIES = 8, MAX_CHECKPOINTS = 4 };

struct known_ending {
  fep_digest state;
  uint64_t generation;
  int64_t steps; // From the checkpoint to the end.
  struct fep_ending ending;
};

// Where a group's variants are, and how often their function has returned.
struct position {
  fep_site_id function, site;
  uint64_t returns;
};

struct endings {
  struct fep_returns *functions; // By id.
  // Counts the original's splits. Only the endings since the last one apply.
  uint64_t generation;

  // Of the current run. Its function is FEP_NO_SITE unless it has one site.
  struct position run;
  uint64_t return_after_visit;
  unsigned digests_left;
  // The checkpoints since the run's last visit.
  size_t checkpoint_count;
  struct {
    fep_digest state;
    int64_t steps_left;
  } checkpoints[MAX_CHECKPOINTS];

  struct position splits[FEP_MAX_DEPTH]; // By depth.
  struct known_ending table[TABLE_SIZE];
};

FEP_STATE(FEP_ENDINGS_AREA, struct endings);

const struct fep_returns *__fep_returns_of(fep_site_id function) {
  return &self->functions[function];
}

void __fep_endings_on_start(void) {
  self->functions = __fep_allocate(FEP_SITE_IDS * sizeof *self->functions);
}

void __fep_endings_on_unit(struct fep_unit *unit) {
  if (fep_core->shortcuts & FEP_REUSE_ENDINGS)
    unit->leave = __fep_enter_leave;
}

// Seeing a function return costs a frame. So the stack may overflow where the
// mutant's own would not.
void __fep_endings_on_crash(const void *context) {
  if (fep_may_take(FEP_REUSE_ENDINGS) &&
      __fep_is_past_stack(__fep_stack_pointer(context)))
    fep_doubt(FEP_NO_ROOM);
}

static void drop_checkpoints(void) {
  self->checkpoint_count = 0;
  self->return_after_visit = self->run.returns + 1;
}

// The rest of the run depends on its mutants, which no earlier digest holds.
void __fep_endings_on_visit(void) { drop_checkpoints(); }

// The rest of the run depends on the time, which no digest holds either.
void __fep_endings_on_clock(void) { drop_checkpoints(); }

void __fep_endings_on_split(const struct fep_unit *unit,
                            const struct fep_site *site) {
  const bool is_original = fep_core->depth == 0;
  const fep_site_id function = __fep_id_of(unit, site->function);
  self->generation += is_original;
  self->splits[fep_core->depth] = (struct position){
      function, __fep_id_of(unit, site - fep_sites(unit)),
      is_original ? self->functions[function].count : self->run.returns};
}

void __fep_endings_on_run(enum fep_run_kind kind, size_t split) {
  self->run = self->splits[split];
  self->digests_left = MAX_CHECKPOINTS;
  if (kind != FEP_AT_ONE_SITE) {
    self->run.function = FEP_NO_SITE;
    self->digests_left = 0;
  }
  drop_checkpoints();
}

// The place in the table that has `state`, or else a place to put it in.
static struct known_ending *place_of(fep_digest state) {
  size_t index = (uint64_t)(state >> 32) % TABLE_SIZE;
  for (int i = 0;
       i < MAX_TRIES && self->table[index].generation == self->generation &&
       self->table[index].state != state;
       i++)
    index = (index + 1) % TABLE_SIZE;
  return &self->table[index];
}

// Ends the run if another has ended from the same state.
static void take_checkpoint(bool is_first, const struct fep_frame *frame) {
  self->digests_left--;
  __fep_scan_pages();
  if (is_first)
    fep_hook_checkpoint(self->run.function, self->run.site, frame);
  const fep_digest state = __fep_digest_memory(frame) + fep_float_modes() +
                           ((fep_digest)__fep_digest_case_results() << 64);
  const int64_t left = fep_steps_left();
  const struct known_ending *known = place_of(state);
  if (known->generation == self->generation && known->state == state &&
      known->steps <= left) {
    fep_set_steps_left(left - known->steps);
    fep_count_shortcut(FEP_REUSE_ENDINGS);
    __fep_end_run_as(known->ending);
  }
  __fep_forget_scan();
  self->checkpoints[self->checkpoint_count].state = state;
  self->checkpoints[self->checkpoint_count++].steps_left = left;
}

// A digest costs about as much as a restore. So the first checkpoint waits for
// the return of the group's own function that is likely to follow the last
// visit. The other checkpoints are at the next returns of other functions.
void __fep_endings_on_return(fep_site_id function,
                             const struct fep_frame *frame) {
  if (fep_core->depth == 0) {
    self->functions[function].count++;
    return;
  }
  const bool is_own = function == self->run.function;
  self->run.returns += is_own;
  if (self->digests_left > 0 &&
      (is_own ? self->checkpoint_count == 0 &&
                    self->run.returns >= self->functions[function].due
              : self->checkpoint_count > 0))
    take_checkpoint(is_own, frame);
}

void __fep_endings_on_end(struct fep_ending ending) {
  const int64_t left = fep_steps_left();
  if (self->run.function == FEP_NO_SITE || ending.kind == FEP_UNSURE ||
      fep_is_hang(ending))
    return;
  if (ending.kind == FEP_EXITED && ending.has_whole_output) {
    self->functions[self->run.function].due = self->return_after_visit;
    if (self->checkpoint_count)
      fep_hook_survival(self->run.function,
                        self->checkpoints[0].steps_left - left);
  }
  for (size_t i = 0; i < self->checkpoint_count; i++)
    *place_of(self->checkpoints[i].state) =
        (struct known_ending){self->checkpoints[i].state, self->generation,
                              self->checkpoints[i].steps_left - left, ending};
}
