#include "runtime/snapshot/core/forecasts.h"

#include <sys/mman.h>

struct forecasts {
  const struct fep_state *state;
};

FEP_STATE(FEP_FORECASTS_AREA, struct forecasts);

void __fep_start_forecasts(const struct fep_state *state) {
  self->state = state;
}

// Other processes share the session, so no run may be able to write it.
static void protect_session(int protection) {
  const struct fep_session *session = self->state->session;
  FEP_SYSCALL(mprotect, session, session->output + session->output_size,
              protection);
}

static void count_as_busy(int change) {
  if (!fep_core->is_forecasting)
    return;
  protect_session(PROT_READ | PROT_WRITE);
  __atomic_add_fetch(&self->state->session->busy_forecasts, change,
                     __ATOMIC_RELAXED);
  protect_session(PROT_READ);
}

void __fep_begin_idling(void) { count_as_busy(-1); }
void __fep_end_idling(void) { count_as_busy(1); }

bool __fep_is_another_at_work(void) {
  return __atomic_load_n(&self->state->session->busy_forecasts,
                         __ATOMIC_RELAXED);
}

unsigned __fep_patience_with_writer_ms(void) {
  enum { BRIEF_MS = 20 };
  return self->state->session->has_dialogue ? BRIEF_MS : fep_core->patience_ms;
}

void __fep_note_dialogue(void) {
  if (!fep_core->is_forecasting)
    return;
  protect_session(PROT_READ | PROT_WRITE);
  self->state->session->has_dialogue = true;
  protect_session(PROT_READ);
}

bool __fep_conclude_forecast(struct fep_report *report,
                             const struct fep_ending *endings) {
  const struct fep_state *state = self->state;
  const struct fep_session *session = state->session;
  const struct fep_group all = {fep_session_array(state, session->entries),
                                session->entry_count, 0};
  const uint32_t *leader = fep_session_array(state, session->leader);
  const struct fep_ending of_leader =
      session->leader_count
          ? fep_ending_or(
                endings[fep_find_entry(&all, *leader & FEP_VARIANT_NUMBER)],
                report->original)
          : report->original;
  // A run that waits for another process never ends in the model.
  if (of_leader.kind == FEP_UNSURE ||
      (fep_is_hang(of_leader) && !session->leader_count))
    return false;

  protect_session(PROT_READ | PROT_WRITE);
  for (size_t i = 0; i < all.count; i++)
    if (endings[i].kind != FEP_LEFT_OUT &&
        !fep_ends_alike(fep_ending_or(endings[i], report->original), of_leader))
      all.entries[i] |= FEP_VARIANT_PARTED;
  FEP_SYSCALL(mprotect, state->forecast, FEP_PAGE_SIZE, PROT_READ | PROT_WRITE);
  state->forecast->of_leader = of_leader;
  state->forecast->is_made = true;
  report->is_settled = state->forecast->is_settled;
  report->run_name = state->forecast->run_name;
  report->own_case = state->own_case;
  return true;
}
