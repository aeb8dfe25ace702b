#include "runtime/snapshot/shortcuts/hangs.h"

#include "runtime/snapshot/shortcuts/differences.h"

// A watch costs a call for each step and may cost a snapshot, so the first
// waits until the run has outlasted the original, or has taken this many steps.
enum { LONGEST_FIRST_PAUSE = 4096, SHORTEST_PAUSE = 32 };

// A run that has spread over more new pages since is not going in circles.
enum { MOST_GROWTH = 16 };

struct hangs {
  int64_t reserve; // Steps of the budget beyond the fuel.
  int64_t left_at_usual_end;
  const struct fep_scratch *scratch;

  int64_t pause;    // Before the next watch.
  int64_t watched;  // Steps that this one still has, or 0 between watches.
  size_t hot_pages; // When the last watch was due.
  const struct fep_frame *frame;
  bool has_snapshot;
  struct fep_snapshot memory;
  // What differed last time, in any run, is likely to differ again. Until it
  // does not, a watch needs no snapshot.
  struct fep_difference last;
};

FEP_STATE(FEP_HANGS_AREA, struct hangs);

int64_t __fep_steps_left(void) { return fep_clock->fuel + self->reserve; }

static void call_after(int64_t steps, int64_t left) {
  fep_clock->fuel = steps < left ? steps : left;
  self->reserve = left - fep_clock->fuel;
}

void __fep_set_steps_left(int64_t steps) {
  int64_t usual = steps - self->left_at_usual_end;
  usual = usual < LONGEST_FIRST_PAUSE ? usual : LONGEST_FIRST_PAUSE;
  self->pause = SHORTEST_PAUSE + (usual > 0 ? usual : 0);
  self->watched = 0;
  self->hot_pages = __fep_hot_pages()->count;
  call_after(__fep_may_take(FEP_PROVE_HANGS) ? self->pause : steps, steps);
}

void __fep_start_clock(const struct fep_session *session,
                       const struct fep_scratch *scratch) {
  *fep_clock = session->clock;
  self->left_at_usual_end = fep_clock->fuel - (int64_t)session->original_steps;
  self->scratch = scratch;
}

static void start_watch(const struct fep_frame *frame) {
  const size_t before = self->hot_pages;
  self->hot_pages = __fep_hot_pages()->count;
  if (self->hot_pages > before + MOST_GROWTH)
    return;
  self->frame = frame;
  self->has_snapshot = false;
  self->watched = SHORTEST_PAUSE + self->pause / 4;
  if (__fep_protection_of((uint64_t)self->last.word))
    self->last.before = *self->last.word;
  else
    self->last.word = NULL;
}

static bool has_repeated(const struct fep_frame *frame) {
  if (frame != self->frame ||
      (self->last.word && *self->last.word != self->last.before))
    return false;
  if (self->has_snapshot) {
    const struct fep_difference found = __fep_find_difference(&self->memory);
    if (found.word)
      self->last = found;
    return !found.word;
  }
  struct fep_scratch spare = *self->scratch;
  if (__fep_hot_pages()->count * FEP_PAGE_SIZE <=
      (size_t)(spare.end - spare.top)) {
    __fep_save(&self->memory, &spare);
    self->has_snapshot = true;
    self->watched += SHORTEST_PAUSE + self->pause / 4;
  }
  return false;
}

void __fep_on_refuel(const struct fep_frame *frame) {
  const int64_t left = __fep_steps_left();
  if (left < 0)
    __fep_end_run(FEP_OUT_OF_STEPS, 0);
  if (self->watched && has_repeated(frame)) {
    __fep_count_shortcut(FEP_PROVE_HANGS);
    __fep_end_run(FEP_ENDLESS, 0);
  }
  if (self->watched)
    self->watched--;
  else
    start_watch(frame);
  if (!self->watched)
    self->pause *= 4;
  call_after(self->watched ? 0 : self->pause, left);
}
