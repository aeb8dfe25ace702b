#include "runtime/snapshot/shortcuts/hangs.h"

#include "runtime/snapshot/core/steps.h"
#include "runtime/snapshot/shortcuts/differences.h"

// A watch costs a call for each step and may cost a snapshot, so the first
// waits until the run has outlasted the original, or has taken this many steps.
enum { LONGEST_FIRST_GAP = 4096, SHORTEST_GAP = 32 };

// A run that has heated more pages than this since the last watch is probably
// not going in circles, so it is not watched.
enum { MOST_GROWTH = 16 };

struct hangs {

  const struct fep_scratch *scratch;

  int64_t gap;      // The steps before the next watch.
  int64_t watched;  // The steps left in this watch, or 0 between watches.
  size_t hot_pages; // Their number when the last watch was due.
  const struct fep_frame *frame;
  bool has_snapshot;
  struct fep_snapshot memory;
  // The word that differed last time, in any run, is likely to differ again.
  // While that word keeps changing, a watch needs no snapshot.
  struct fep_difference last;
};

FEP_STATE(FEP_HANGS_AREA, struct hangs);

void __fep_hangs_on_start(const struct fep_scratch *scratch) {
  self->scratch = scratch;
}

// A run without mutants is not watched. It has no reason to hang, and a watch
// would read all hot pages, which a scout would count as the program's reads.
void __fep_hangs_on_run(enum fep_run_kind kind) {
  int64_t usual = fep_steps_left() - fep_core->left_at_usual_end;
  usual = usual < LONGEST_FIRST_GAP ? usual : LONGEST_FIRST_GAP;
  self->gap = SHORTEST_GAP + (usual > 0 ? usual : 0);
  self->watched = 0;
  self->hot_pages = __fep_hot_pages()->count;
  if (kind != FEP_WITHOUT_MUTANTS && fep_may_take(FEP_PROVE_HANGS))
    fep_pause_after(self->gap);
}

static void start_watch(const struct fep_frame *frame) {
  const size_t before = self->hot_pages;
  self->hot_pages = __fep_hot_pages()->count;
  if (self->hot_pages > before + MOST_GROWTH)
    return;
  self->frame = frame;
  self->has_snapshot = false;
  self->watched = SHORTEST_GAP + self->gap / 4;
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
    self->watched += SHORTEST_GAP + self->gap / 4;
  }
  return false;
}

void __fep_hangs_on_pause(const struct fep_frame *frame) {
  if (self->watched && has_repeated(frame)) {
    fep_count_shortcut(FEP_PROVE_HANGS);
    __fep_end_run(FEP_ENDLESS, 0);
  }
  if (self->watched)
    self->watched--;
  else
    start_watch(frame);
  if (!self->watched)
    self->gap *= 4;
  fep_pause_after(self->watched ? 0 : self->gap);
}
