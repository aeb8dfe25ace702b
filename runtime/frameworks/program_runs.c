#include "runtime/frameworks/program_runs.h"

#include "runtime/cases.h"
#include "runtime/exit_handlers.h"
#include "runtime/frameworks/run_names.h"
#include "runtime/frameworks/run_output.h"
#include "runtime/machine.h"
#include "runtime/record.h"
#include "runtime/text.h"

__attribute__((section(".data"))) static struct {
  // Null unless the history waits for measured code to begin the run.
  char **environment;
  long process;
  struct fep_run_output output;
  uint32_t ticket;                // While a history is recorded.
  const struct fep_case_key *key; // Otherwise.
} run;

// The marks of a run that ends so, where the original's ended as `original`.
static uint8_t marks_of(uint64_t ending, uint64_t original) {
  const uint64_t output = ending >> FEP_DIGEST_SHIFT;
  const uint64_t usual = original >> FEP_DIGEST_SHIFT;
  if ((uint8_t)ending != (uint8_t)original ||
      (output && usual && output != usual))
    return FEP_CASE_FAILED;
  return ((ending | original) & FEP_WROTE_UNSEEN) || (usual && !output)
             ? FEP_CASE_PARTLY_SEEN
             : 0;
}

static void teach_ending(uint64_t ending) {
  char path[FEP_OUTPUT_PATH_SIZE];
  __fep_find_output_path(path);
  __fep_teach_ending(run.key, FEP_PROGRAM_RUN, ending, path);
}

static void end_run(void *unused, int code) {
  (void)unused;
  if ((!run.ticket && !run.key) || FEP_SYSCALL(getpid) != run.process)
    return;
  uint64_t ending =
      __fep_digest_output(&run.output) << FEP_DIGEST_SHIFT | (uint8_t)code;
  // A history cannot tell the program's writes from the runtime's.
  if (run.ticket) {
    __fep_record_ending(__fep_state, run.ticket, FEP_PROGRAM_RUN, ending);
    return;
  }
  if (__fep_wrote_unseen(&run.output))
    ending |= FEP_WROTE_UNSEEN;
  if (run.key->kind == FEP_TO_LEARN)
    teach_ending(ending);
  uint8_t *mark = &fep_case_marks(__fep_state->case_results)[run.key->number];
  *mark = (*mark & ~FEP_CASE_OPEN) | marks_of(ending, run.key->ending);
}

// The first handler to be registered is the last to be called, so the run's
// ending has what its destructors print.
static void await_exit(void) {
  run.process = FEP_SYSCALL(getpid);
  run.output = __fep_begin_output();
  __cxa_atexit(end_run, NULL, NULL);
}

// Begins the first run with this process's command line that has not begun.
// Returns null if the original had no such run.
static const struct fep_case_key *claim_run(struct fep_state *state,
                                            char **environment) {
  char name[FEP_RUN_NAME_SIZE + sizeof "#4294967295"];
  char *end = __fep_name_run(name, environment);
  for (unsigned next = 2;; next++) {
    const struct fep_case_key *key = __fep_key_of(name);
    if (!fep_may_be(key, FEP_PROGRAM_RUN))
      return NULL;
    uint8_t not_begun = 0;
    if (__atomic_compare_exchange_n(
            &fep_case_marks(state->case_results)[key->number], &not_begun,
            FEP_CASE_BEGUN | FEP_CASE_OPEN | FEP_CASE_INFERRED, false,
            __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      return key;
    fep_append_number(fep_append(end, "#"), next);
  }
}

static bool lists_runs(const struct fep_state *state) {
  const struct fep_case_key *keys =
      fep_session_array(state, state->session->cases);
  for (size_t i = 0; i < state->session->case_count; i++)
    if (fep_may_be(&keys[i], FEP_PROGRAM_RUN))
      return true;
  return false;
}

// A test's first process is the whole test. But a shell may end by turning
// into its last command, and that is a run like those before it.
static bool is_whole_test(const struct fep_session *session) {
  return FEP_SYSCALL(getppid) == session->supervisor && !session->slot_count;
}

void __fep_watch_run(struct fep_state *state, char **environment) {
  if (!__cxa_atexit)
    return;
  if (state->session->mode == FEP_RECORD && !is_whole_test(state->session)) {
    run.environment = environment;
    await_exit();
  }
  // The name alone tells a run, since a stand-alone program has no units.
  if ((state->session->mode == FEP_MUTANT ||
       state->session->mode == FEP_FORECAST) &&
      lists_runs(state))
    run.key = claim_run(state, environment);
  if (run.key) {
    state->own_case = run.key->number;
    await_exit();
  }
}

void __fep_note_measured_run(struct fep_state *state) {
  if (!run.environment)
    return;
  char name[FEP_RUN_NAME_SIZE];
  __fep_name_run(name, run.environment);
  run.environment = NULL;
  run.ticket = __fep_record_inferred(state, name, FEP_PROGRAM_RUN);
}
