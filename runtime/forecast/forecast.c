// Forecasts bring the snapshot engine to a test that is more than one process,
// such as a script.
//
// The test really runs, as its leader. When one of its processes loads measured
// code, that process first makes a copy of itself, and waits. The copy runs the
// rest of the program under the snapshot engine, for all the mutants, and so
// changes nothing outside it. It reports how each mutant would leave the
// process. lib/engine/Forecasts.h draws the conclusions.

#include "runtime/exit_handlers.h"
#include "runtime/frameworks/run_names.h"
#include "runtime/machine.h"
#include "runtime/session.h"
#include <errno.h>
#include <linux/prctl.h>
#include <linux/wait.h>
#include <sys/mman.h>

__attribute__((section(".data"))) static long forecast_process;

static struct fep_group group_at(const struct fep_state *state, uint64_t offset,
                                 uint64_t count) {
  return (struct fep_group){fep_session_array(state, offset), count, count};
}

static struct fep_group all_mutants(const struct fep_state *state) {
  return group_at(state, state->session->entries, state->session->entry_count);
}

static void start(struct fep_state *state) {
  state->group =
      group_at(state, state->session->leader, state->session->leader_count);
}

static bool claim_settled_run(const struct fep_state *state, uint64_t name) {
  struct fep_settled_run *runs =
      fep_session_array(state, state->session->settled_runs);
  for (size_t i = 0; i < state->session->settled_run_count; i++)
    if (runs[i].name == name)
      return __atomic_fetch_sub(&runs[i].count, 1, __ATOMIC_RELAXED) > 0;
  return false;
}

// A copy of the session's entries, in which those to leave out have parted.
static struct fep_group mutants_to_forecast(const struct fep_state *state) {
  const struct fep_group all = all_mutants(state);
  struct fep_group chosen = all;
  chosen.entries = __fep_map(-1, (all.count + 1) * sizeof *all.entries,
                             PROT_READ | PROT_WRITE);
  if (!chosen.entries)
    FEP_SYSCALL(exit_group, 0);
  fep_copy(chosen.entries, all.entries, all.count * sizeof *all.entries);
  for (size_t i = 0; i < all.count; i++)
    if (state->forecast->is_settled || chosen.entries[i] & FEP_VARIANT_PARTED)
      __fep_remove_mutant(&chosen, fep_siblings(state),
                          chosen.entries[i] & ~FEP_VARIANT_PARTED);
  for (size_t i = 0; i < state->group.count; i++) {
    const uint32_t entry = state->group.entries[i];
    chosen.entries[fep_find_entry(&chosen, entry & FEP_VARIANT_NUMBER)] = entry;
  }
  return chosen;
}

static void become_forecast(struct fep_state *state) {
  FEP_SYSCALL(prctl, PR_SET_PDEATHSIG, SIGKILL);
  FEP_SYSCALL(mprotect, state->forecast, FEP_PAGE_SIZE, PROT_READ);
  state->group = mutants_to_forecast(state);
  state->is_forecasting = true;
  state->engine = &__fep_snapshot_engine;
  state->engine->start(state);
}

static void check_exit(void *unused, int code) {
  (void)unused;
  const struct fep_ending foreseen = __fep_state->forecast->of_leader;
  if (FEP_SYSCALL(getpid) == forecast_process &&
      (foreseen.kind != FEP_EXITED || foreseen.value != (uint8_t)code))
    __fep_state->session->failed = 1;
}

// Returns true in the copy. The copy has no exit signal, so the program's own
// calls of `wait` and its handler of SIGCHLD never learn of it.
static bool forecast_in_copy(struct fep_state *state) {
  uint32_t *busy = &state->session->busy_forecasts;
  __atomic_add_fetch(busy, 1, __ATOMIC_RELAXED);
  const long copy = FEP_SYSCALL(clone, 0);
  if (copy == 0)
    return true;
  while (copy > 0 && FEP_SYSCALL(wait4, copy, 0, __WCLONE) == -EINTR) {
  }
  __atomic_sub_fetch(busy, 1, __ATOMIC_RELAXED);
  return false;
}

static void meet(struct fep_state *state) {
  const long page = FEP_SYSCALL(mmap, 0, FEP_PAGE_SIZE, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page > 0 && __fep_has_one_thread()) {
    char name[FEP_RUN_NAME_SIZE];
    __fep_name_run(name, state->environment);
    struct fep_forecast *forecast = state->forecast = (void *)page;
    forecast->run_name = fep_case_digest(name);
    forecast->is_settled = claim_settled_run(state, forecast->run_name);
    if (forecast_in_copy(state))
      return become_forecast(state);
    forecast_process = FEP_SYSCALL(getpid);
    if (forecast->is_made && __cxa_atexit)
      __cxa_atexit(check_exit, NULL, NULL);
    if (forecast->is_made)
      return;
  }
  // With no forecast, only a mutant that never parts is sure to go as the
  // original does. Of a mutant that leads, nothing more can be learnt.
  if (state->group.count) {
    state->session->failed = 1;
    FEP_SYSCALL(kill, 0, SIGKILL);
  }
  state->group = all_mutants(state);
  state->engine = &__fep_infect_engine;
}

const struct fep_engine __fep_forecast_engine = {.start = start,
                                                 .meet = meet,
                                                 .visit = __fep_follow_mutant,
                                                 .refuel = __fep_give_up,
                                                 .follows_mutant = true};
