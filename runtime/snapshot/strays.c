#include "runtime/snapshot/strays.h"

#include "runtime/machine.h"
#include "runtime/snapshot/room.h"

enum { MAX_STRAYS = 1 << 22 };

struct strays {
  const struct fep_session *session;
  struct fep_stray *all;
  uint64_t count;
  uint32_t fresh[FEP_TRACKS];
};

FEP_STATE(FEP_STRAYS_SLOT, struct strays);

// They share the clock's page, which the program can write and no snapshot
// holds.
static uint8_t *const tracks =
    (uint8_t *)(FEP_CLOCK_PAGE + FEP_PAGE_SIZE - FEP_TRACKS);

uint8_t *__fep_start_strays(const struct fep_session *session) {
  self->session = session;
  self->all = __fep_allocate(MAX_STRAYS * sizeof *self->all);
  fep_copy(tracks, session->tracks, FEP_TRACKS);
  return tracks;
}

void __fep_note_strays(uint32_t entry) {
  const size_t count = __fep_take_strays(self->session, tracks, self->fresh);
  if (self->count + count > MAX_STRAYS)
    __fep_abandon(FEP_NO_ROOM);
  for (size_t i = 0; i < count; i++)
    self->all[self->count++] =
        (struct fep_stray){entry & FEP_ROW_NUMBER, self->fresh[i]};
}

const struct fep_stray *__fep_strays(uint64_t *count) {
  *count = self->count;
  return self->all;
}
