#include "runtime/snapshot/core/case_results.h"

#include "runtime/cases.h"

enum { MOST_KEPT_BYTES = 128 << 20, EVENT_BITS = 8 };

struct case_results {
  struct fep_case_results *now;
  uint64_t case_count, size;
  char *kept;
  uint32_t kept_count, capacity;
};
FEP_STATE(FEP_CASES_AREA, struct case_results);

void __fep_start_case_results(struct fep_state *state) {
  self->case_count = state->session->case_count;
  self->size = fep_case_results_size(self->case_count);
  if (!self->size)
    return;
  self->now = __fep_allocate(self->size);
  // A forecast reports only the marks of its own process.
  fep_copy(self->now, state->case_results,
           state->is_forecasting ? sizeof *self->now : self->size);
  state->case_results = self->now;
  // Each run but a scout's gives at least one mutant its ending, which bounds
  // the number of results.
  const uint64_t runs = 2 * state->group.count + 16;
  self->capacity =
      runs < MOST_KEPT_BYTES / self->size ? runs : MOST_KEPT_BYTES / self->size;
  self->kept = __fep_allocate(self->capacity * self->size);
}

static void mark(void *argument) {
  const uint64_t number = (uint64_t)argument >> EVENT_BITS;
  if (!self->size || number > self->case_count)
    fep_doubt(FEP_DAMAGED);
  __fep_mark_case(self->now, number, (uint8_t)(uint64_t)argument);
}

// The event goes to the engine by value and not through a pointer, since a
// scout may be watching the page of the program's stack.
void __fep_enter_case_event(uint64_t number, enum fep_case_event event) {
  __fep_enter(mark, (void *)(number << EVENT_BITS | event));
}

const void *__fep_save_case_results(struct fep_scratch *scratch) {
  void *saved = fep_take(scratch, self->size);
  fep_copy_few(saved, (const char *)self->now, self->size);
  return saved;
}

void __fep_restore_case_results(const void *saved) {
  fep_copy_few((char *)self->now, saved, self->size);
}

uint64_t __fep_digest_case_results(void) {
  typedef uint64_t __attribute__((may_alias)) word;
  uint64_t digest = 0;
  for (size_t i = 0; i < self->size / sizeof(word); i++) {
    digest = (digest ^ ((const word *)self->now)[i]) * 0x9e3779b97f4a7c15;
    digest ^= digest >> 32;
  }
  return digest;
}

bool __fep_keep_case_results(uint32_t *index) {
  if (!self->size)
    return true;
  char *next = self->kept + self->kept_count * self->size;
  const char *now = (const char *)self->now;
  if (!self->kept_count ||
      !fep_same_bytes(next - self->size, now, self->size)) {
    if (self->kept_count == self->capacity)
      return false;
    fep_copy_few(next, now, self->size);
    self->kept_count++;
  }
  *index = self->kept_count - 1;
  return true;
}

struct fep_range __fep_kept_case_results(uint64_t *count) {
  *count = self->kept_count;
  return (struct fep_range){(uint64_t)self->kept,
                            self->kept_count * self->size};
}
