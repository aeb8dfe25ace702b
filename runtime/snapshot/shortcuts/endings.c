#include "runtime/snapshot/shortcuts/endings.h"

#include "runtime/snapshot/core/case_results.h"
#include "runtime/snapshot/shortcuts/differences.h"
#include "runtime/snapshot/shortcuts/hangs.h"
#include "runtime/snapshot/shortcuts/scouts.h"

enum { TABLE_SIZE = 4096, MAX_MARKS = 4, PROBES = 8 };

struct known_ending {
  fep_digest state;
  uint64_t split;
  int64_t steps; // From there to the end.
  struct fep_ending ending;
};

struct endings {
  uint64_t split; // Counts the original's.
  struct fep_calls *function;
  const struct fep_calls *site;
  uint64_t returns;
  uint64_t return_after_visit;
  unsigned marks_left;
  // The states since the group's last visit.
  size_t mark_count;
  struct {
    fep_digest state;
    int64_t steps_left;
  } marks[MAX_MARKS];
  struct known_ending table[TABLE_SIZE];
};

FEP_STATE(FEP_ENDINGS_AREA, struct endings);

void __fep_forget_endings(void) { self->split++; }

void __fep_begin_trail(struct fep_calls *function, const struct fep_calls *site,
                       uint64_t returns) {
  self->site = site;
  self->function = function;
  self->returns = returns;
  self->marks_left = function ? MAX_MARKS : 0;
  __fep_break_trail();
}

uint64_t __fep_returns_on_trail(void) { return self->returns; }

void __fep_break_trail(void) {
  self->mark_count = 0;
  self->return_after_visit = self->returns + 1;
}

// The place that has `state`, or else one to put it in.
static struct known_ending *place_of(fep_digest state) {
  size_t index = (uint64_t)(state >> 32) % TABLE_SIZE;
  for (int i = 0; i < PROBES && self->table[index].split == self->split &&
                  self->table[index].state != state;
       i++)
    index = (index + 1) % TABLE_SIZE;
  return &self->table[index];
}

// A digest costs about as much as a restore, so it is taken at the return that
// is likely to be the last, and then at those of the callers.
void __fep_mark_trail(struct fep_calls *function,
                      const struct fep_frame *frame) {
  const bool is_own = function == self->function;
  self->returns += is_own;
  if (self->marks_left == 0 ||
      (is_own ? self->mark_count > 0 || self->returns < function->due
              : self->mark_count == 0))
    return;
  self->marks_left--;
  __fep_scan_pages();
  if (is_own)
    __fep_follow_scout(function, self->site, frame);
  const fep_digest state = __fep_digest_memory(frame) + fep_float_modes() +
                           ((fep_digest)__fep_digest_case_results() << 64);
  const int64_t left = __fep_steps_left();
  const struct known_ending *known = place_of(state);
  if (known->split == self->split && known->state == state &&
      known->steps <= left) {
    __fep_set_steps_left(left - known->steps);
    __fep_count_shortcut(FEP_REUSE_ENDINGS);
    __fep_end_run_as(known->ending);
  }
  __fep_forget_scan();
  self->marks[self->mark_count].state = state;
  self->marks[self->mark_count++].steps_left = left;
}

void __fep_end_trail(struct fep_ending ending) {
  const int64_t left = __fep_steps_left();
  if (!self->function || ending.kind == FEP_UNSURE ||
      ending.kind == FEP_OUT_OF_STEPS || ending.kind == FEP_ENDLESS)
    return;
  if (ending.kind == FEP_EXITED && ending.has_whole_output) {
    self->function->due = self->return_after_visit;
    if (self->mark_count)
      __fep_count_long_way(self->function, self->marks[0].steps_left - left);
  }
  for (size_t i = 0; i < self->mark_count; i++)
    *place_of(self->marks[i].state) =
        (struct known_ending){self->marks[i].state, self->split,
                              self->marks[i].steps_left - left, ending};
}
