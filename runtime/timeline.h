// The time as a run sees it. It stands still while the run waits for other
// runs. Otherwise, a test with a deadline of its own would charge a group for
// the time of the groups before it.
//
// libc reads the clocks in the vDSO, with no system call, so an engine has
// those functions jump to it. A program that reads no clock pays nothing more.

#ifndef FEP_RUNTIME_TIMELINE_H
#define FEP_RUNTIME_TIMELINE_H

#include "runtime/session.h"

enum fep_time_kind { FEP_WALL_TIME, FEP_CPU_TIME, FEP_TIME_KINDS };

// All times are in nanoseconds.
struct fep_timeline {
  int64_t lag[FEP_TIME_KINDS]; // Behind the kernel's clocks.
  bool is_read[FEP_TIME_KINDS];
  bool has_waited;
};

// What the clocks showed when a wait began. A kind of time that the program had
// not read by then is 0.
struct fep_moment {
  int64_t shown[FEP_TIME_KINDS];
};

// Working out more variants than this takes far longer than one mutant would,
// and so counts as a wait.
enum { FEP_VARIANTS_WORTH_A_WAIT = 16 };

// Sends the program's readings of clocks to the engine's `read_time`. Returns
// false if it cannot.
bool __fep_take_clocks(const struct fep_state *state);

// What `clock` shows, or -1 if the mutant needs a process of its own to get the
// right answer.
int64_t __fep_read_time(struct fep_timeline *time, int clock);

int64_t __fep_kernel_time(enum fep_time_kind kind);

static inline struct fep_moment fep_begin_wait(struct fep_timeline *time) {
  struct fep_moment now = {0};
  time->has_waited = true;
  for (int kind = 0; kind < FEP_TIME_KINDS; kind++)
    if (time->is_read[kind])
      now.shown[kind] = __fep_kernel_time(kind) - time->lag[kind];
  return now;
}

// Sets the clocks back to `then`.
static inline void fep_end_wait(struct fep_timeline *time,
                                const struct fep_moment *then) {
  for (int kind = 0; kind < FEP_TIME_KINDS; kind++)
    if (then->shown[kind])
      time->lag[kind] = __fep_kernel_time(kind) - then->shown[kind];
}

// Calls `__fep_find_departures`, and counts that as a wait if the variants are
// many.
static inline size_t
fep_find_departures_off_clock(struct fep_timeline *time,
                              struct fep_evaluation *e, uint32_t *entries,
                              size_t count, struct fep_departure *found) {
  if (count <= FEP_VARIANTS_WORTH_A_WAIT)
    return __fep_find_departures(e, entries, count, found);
  const struct fep_moment then = fep_begin_wait(time);
  const size_t departing = __fep_find_departures(e, entries, count, found);
  fep_end_wait(time, &then);
  return departing;
}

#endif
