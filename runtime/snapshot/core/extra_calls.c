#include "runtime/snapshot/core/extra_calls.h"

#include "runtime/machine.h"
#include "runtime/snapshot/core/own_memory.h"

enum { MAX_EXTRA_CALLS = 1 << 22 };

struct extra_calls {
  const struct fep_session *session;
  struct fep_extra_call *all;
  uint64_t count;
  uint32_t fresh[FEP_TRACKS];
};

FEP_STATE(FEP_EXTRA_CALLS_AREA, struct extra_calls);

// The tracks share the clock's page, which the program can write and no
// snapshot holds.
static uint8_t *const tracks =
    (uint8_t *)(FEP_CLOCK_PAGE + FEP_PAGE_SIZE - FEP_TRACKS);

uint8_t *__fep_start_extra_calls(const struct fep_session *session) {
  self->session = session;
  self->all = __fep_allocate(MAX_EXTRA_CALLS * sizeof *self->all);
  fep_copy(tracks, session->tracks, FEP_TRACKS);
  return tracks;
}

void __fep_note_extra_calls(uint32_t entry) {
  const size_t count =
      __fep_take_extra_calls(self->session, tracks, self->fresh);
  if (self->count + count > MAX_EXTRA_CALLS)
    __fep_abandon(FEP_NO_ROOM);
  for (size_t i = 0; i < count; i++)
    self->all[self->count++] =
        (struct fep_extra_call){entry & FEP_VARIANT_NUMBER, self->fresh[i]};
}

const struct fep_extra_call *__fep_extra_calls(uint64_t *count) {
  *count = self->count;
  return self->all;
}
