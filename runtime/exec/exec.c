// The exec engine: one run to learn which variants part from the original, then
// one process for each of their mutants.
//
// Both keep all that changes in the session file, which every thread and child
// of the test shares, and neither needs a lock.

#include "runtime/machine.h"
#include "runtime/session.h"
#include "runtime/timeline.h"

static uint32_t mark_infected(struct fep_state *state, struct fep_evaluation *e,
                              uint32_t *entries, size_t count) {
  (void)state;
  for (size_t i = 0; i < count; i++) {
    struct fep_effect effect;
    if (!(entries[i] & FEP_VARIANT_PARTED) &&
        __fep_evaluate_variant(e, fep_variant_of(e->unit, entries[i]), &effect))
      entries[i] |= FEP_VARIANT_PARTED;
  }
  return 0;
}

// A mutant has at most one variant at a site.
uint32_t __fep_follow_mutant(struct fep_state *state, struct fep_evaluation *e,
                             uint32_t *entries, size_t count) {
  (void)count;
  struct fep_effect effect;
  if (!__fep_evaluate_variant(e, fep_variant_of(e->unit, *entries), &effect))
    return 0;
  fep_note_infection(state);
  return __fep_apply(e, &effect);
}

// A placebo's visit. It takes several times as long as a mutant's visit, since
// a mutant may come to the site more often. It also evaluates as many variants
// as an engine that splits does without stopping the clocks.
static uint32_t only_take_time(struct fep_state *state,
                               struct fep_evaluation *e, uint32_t *entries,
                               size_t count) {
  (void)state;
  enum { ROUNDS = 6 };
  struct fep_effect effect;
  for (size_t i = 0; i < ROUNDS || (i < count && i < FEP_VARIANTS_WORTH_A_WAIT);
       i++) {
    if (i < ROUNDS)
      __fep_evaluate_original(e);
    __fep_evaluate_variant(e, fep_variant_of(e->unit, entries[i % count]),
                           &effect);
  }
  return 0;
}

// A run has a process group of its own. All of it ends here, or a parent could
// go on to report its child's death, and that would seem to have come first.
void __fep_give_up(void) {
  __fep_state->session->spent = 1;
  FEP_SYSCALL(kill, 0, SIGKILL);
}

static void fail_now(void) {
  __fep_state->session->shortcuts_taken |= FEP_STOP_AT_FAILURE;
  FEP_SYSCALL(kill, 0, SIGKILL);
}

const struct fep_engine __fep_infect_engine = {.visit = mark_infected,
                                               .refuel = __fep_give_up};
const struct fep_engine __fep_mutant_engine = {.visit = __fep_follow_mutant,
                                               .refuel = __fep_give_up,
                                               .fail_now = fail_now,
                                               .follows_mutant = true};
const struct fep_engine __fep_placebo_engine = {.visit = only_take_time,
                                                .refuel = __fep_give_up};
