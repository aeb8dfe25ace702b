// The state that every engine needs, and what an engine provides.
//
// The runtime is a guest: it uses nothing of libc, leaves `errno` and the
// program's descriptors alone, and does nothing unless `fep` started the run.

#ifndef FEP_RUNTIME_SESSION_H
#define FEP_RUNTIME_SESSION_H

#include "runtime/evaluate.h"
#include "runtime/protocol.h"
#include <stddef.h>

struct fep_state;

struct fep_engine {
  // Sets `clock` and the entries, where the session's own do not serve.
  void (*start)(struct fep_state *state);
  // Called for each unit that is loaded. May be null.
  void (*attach)(struct fep_state *state, struct fep_unit *unit);
  // `entries` are the site's, and at least one has not parted.
  uint32_t (*visit)(struct fep_state *state, struct fep_evaluation *e,
                    uint32_t *entries, size_t count);
  void (*refuel)(void);
};

// It has a mapping of its own, away from the program's variables and heap.
struct fep_state {
  const struct fep_engine *engine;
  struct fep_session *session;
  struct fep_clock *clock;
  struct fep_unit *units;
  // The rows that this process stands for, sorted by number.
  uint32_t *entries;
  size_t entry_count;
  struct fep_known_memory known;
  // The session's case has not begun, so units run as they would without it.
  bool is_waiting;
  const uint64_t *auxiliary_vector;
  char folder[512];
};

extern struct fep_state *__fep_state;
extern const struct fep_engine __fep_record_engine, __fep_infect_engine,
    __fep_mutant_engine, __fep_split_engine;

// Ends the wait for the session's case.
void __fep_enter_case(struct fep_state *state);

// Takes the value of FEP_CASE_VARIABLE.
void __fep_run_only_case(const char *number);

// Opens a file of the exchange folder. Returns -errno on failure.
int __fep_open(const struct fep_state *state, const char *name,
               const char *suffix, int flags);

// Returns null on failure. A descriptor of -1 gives fresh private memory.
void *__fep_map(int descriptor, size_t size, int protection);

// The index of the first entry whose number is at least `row`.
size_t __fep_find_entry(const struct fep_state *state, uint64_t row);

// Opens the gates of `unit` that lead to this process's rows.
void __fep_open_gates(const struct fep_state *state, struct fep_unit *unit);

// Once nothing here can part any more, the site costs no further call.
static inline void fep_close_gate(const struct fep_evaluation *e) {
  e->unit->gates[e->site - fep_sites(e->unit)] = 0;
}

static inline const struct fep_row *fep_row_of(const struct fep_unit *unit,
                                               uint32_t entry) {
  return &fep_rows(unit)[(entry & FEP_ROW_NUMBER) - unit->first_row];
}

static inline void *fep_session_array(const struct fep_state *state,
                                      uint64_t offset) {
  return (char *)state->session + offset;
}

#endif
