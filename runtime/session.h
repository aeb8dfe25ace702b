// The state that every engine needs, and what an engine provides.
//
// The runtime is a guest: it uses nothing of libc, leaves `errno` and the
// program's descriptors alone, and does nothing unless `fep` started the run.

#ifndef FEP_RUNTIME_SESSION_H
#define FEP_RUNTIME_SESSION_H

#include "runtime/group.h"

struct fep_state;

struct fep_engine {
  // Called once, before any unit is attached. It may replace the state's
  // `clock` and `group`. May be null.
  void (*start)(struct fep_state *state);
  // Called before the first unit is attached. It may replace the state's
  // `engine`. May be null.
  void (*meet)(struct fep_state *state);
  // Called for each unit that is loaded. May be null.
  void (*attach)(struct fep_state *state, struct fep_unit *unit);
  // Called at a site. `entries` are the group's variants there, and at least
  // one has not parted. Returns what `fep_unit.visit` should.
  uint32_t (*visit)(struct fep_state *state, struct fep_evaluation *e,
                    uint32_t *entries, size_t count);
  // Called when the clock's fuel is used up.
  void (*refuel)(void);
  // Returns a clock's time in nanoseconds. Only an engine that calls
  // `__fep_take_clocks` needs it.
  int64_t (*read_time)(int clock);
  // Records an event of a case. It is set only by an engine whose
  // `case_results` are out of the program's reach.
  void (*mark_case)(uint64_t number, enum fep_case_event event);
  // Ends a mutant's run as a failure. May be null.
  void (*fail_now)(void);
  // A process stands for one mutant, and does what that does.
  bool follows_mutant;
};

// What a process shares with its forecast, in a page of their own.
struct fep_forecast {
  uint64_t run_name;
  bool is_settled;
  bool is_made;
  struct fep_ending of_leader;
};

// The runtime's state. It has a mapping of its own, away from the program's
// variables and heap.
struct fep_state {
  const struct fep_engine *engine;
  struct fep_session *session;
  struct fep_clock *clock;
  uint8_t *tracks;
  struct fep_unit *units;
  // The variants that this process stands for.
  struct fep_group group;
  struct fep_known_memory known;

  // Some code of the process can read the floating-point flags.
  bool reads_float_flags;

  struct fep_case_results *case_results; // Null if there is no case.
  // The number of the case that this whole process is, or 0. The processes of a
  // pipeline run at once, so they cannot share `case_results->current`.
  uint64_t own_case;

  struct fep_forecast *forecast; // Null unless one has been tried.
  // This is the copy of a process in which its forecast is made. It cannot
  // write to the session.
  bool is_forecasting;

  char **environment; // The one that the process started with.
  const uint64_t *auxiliary_vector;
  char folder[512];
};

extern struct fep_state *__fep_state;
extern const struct fep_engine __fep_record_engine, __fep_rehearsal_engine,
    __fep_infect_engine, __fep_mutant_engine, __fep_placebo_engine,
    __fep_forecast_engine, __fep_split_engine, __fep_snapshot_engine;

// Opens a file of the exchange folder. Returns -errno on failure.
int __fep_open(const struct fep_state *state, const char *name,
               const char *suffix, int flags);

bool __fep_has_one_thread(void);

// Returns null on failure. A descriptor of -1 gives fresh private memory.
void *__fep_map(int descriptor, size_t size, int protection);

// Calls the engine's `visit`, if the group has a variant at the site that has
// not parted. Otherwise closes the site's latch, and returns 0.
uint32_t __fep_visit_site(struct fep_state *state, const struct fep_unit *unit,
                          uint32_t index, uint64_t *operands);

// The exec engine's `visit` for one mutant, and its `refuel`.
uint32_t __fep_follow_mutant(struct fep_state *state, struct fep_evaluation *e,
                             uint32_t *entries, size_t count);
void __fep_give_up(void);

// For an engine that splits. Lists in `extra_calls` the tracks that differ from
// the original's, and returns their number. It also resets `tracks` to the
// original's. `extra_calls` must have room for FEP_TRACKS.
size_t __fep_take_extra_calls(const struct fep_session *session,
                              uint8_t *tracks, uint32_t *extra_calls);

static inline void *fep_session_array(const struct fep_state *state,
                                      uint64_t offset) {
  return (char *)state->session + offset;
}

static inline const uint32_t *fep_siblings(const struct fep_state *state) {
  return fep_session_array(state, state->session->siblings);
}

static inline uint8_t *fep_case_marks(struct fep_case_results *results) {
  return (uint8_t *)(results + 1);
}

// The marks of the case that is running, or null if there is none.
static inline uint8_t *fep_current_marks(const struct fep_state *state) {
  struct fep_case_results *results = state->case_results;
  if (!results)
    return NULL;
  const uint64_t number = state->own_case ? state->own_case : results->current;
  // A mutant may have written over the number.
  return number <= state->session->case_count ? &fep_case_marks(results)[number]
                                              : NULL;
}

// Notes in the current case that the run's mutants have just parted from the
// original.
static inline void fep_note_infection(const struct fep_state *state) {
  uint8_t *marks = fep_current_marks(state);
  if (marks)
    *marks |= FEP_CASE_INFECTED;
}

// Whether `fep_note_infection` would add nothing.
static inline bool fep_knows_infection(const struct fep_state *state) {
  const uint8_t *marks = fep_current_marks(state);
  return !marks || *marks & FEP_CASE_INFECTED;
}

#endif
