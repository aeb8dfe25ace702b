#include "runtime/snapshot/search/notes.h"

#include "runtime/snapshot/core/own_memory.h"
#include <sys/uio.h>

// A trial with more has found enough. A mutant whose kill goes unnoted is
// tried again in the next search.
enum { MOST_NOTES = 1 << 20 };

struct notes {
  int log;
  uint32_t count;
  struct fep_note *all;
};

FEP_STATE(FEP_NOTES_AREA, struct notes);

void __fep_start_notes(int log) {
  self->log = log;
  self->all = __fep_allocate(MOST_NOTES * sizeof *self->all);
}

void __fep_note(enum fep_note_kind kind, uint32_t entry, uint64_t a,
                uint64_t b) {
  const uint32_t variant =
      entry == FEP_NO_INDEX ? entry : entry & FEP_VARIANT_NUMBER;
  if (self->count < MOST_NOTES)
    self->all[self->count++] = (struct fep_note){kind, variant, a, b};
}

bool __fep_has_notes(void) { return self->count; }

void __fep_log_trial(uint32_t input, struct fep_ending original) {
  struct fep_trial trial = {input, self->count, original};
  const struct iovec parts[] = {{&trial, sizeof trial},
                                {self->all, self->count * sizeof *self->all}};
  FEP_SYSCALL(writev, self->log, parts, sizeof parts / sizeof *parts);
  self->count = 0;
}
