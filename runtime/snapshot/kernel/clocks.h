// The program's clocks, sleeps and alarm. A sleep takes no time: the clocks
// jump ahead instead.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_CLOCKS_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_CLOCKS_H

#include "runtime/snapshot/kernel/kernel.h"
#include <time.h>

enum {
  FEP_ONE_SECOND = 1000000000,
  FEP_MILLISECOND = 1000000,
  FEP_MICROSECOND = 1000
};

static inline bool fep_is_valid_time(struct timespec time) {
  return time.tv_sec >= 0 && (uint64_t)time.tv_nsec < FEP_ONE_SECOND;
}

static inline int64_t fep_nanoseconds_of(struct timespec time) {
  return time.tv_sec * FEP_ONE_SECOND + time.tv_nsec;
}

static inline struct timespec fep_timespec_of(int64_t nanoseconds) {
  return (struct timespec){nanoseconds / FEP_ONE_SECOND,
                           nanoseconds % FEP_ONE_SECOND};
}

void __fep_start_clocks(void);

// What the program is told when it reads `clock`.
int64_t __fep_show_time(int clock);

// These stand for `clock_nanosleep`, and for `poll`, `select` and `pselect6`
// with no descriptors.
long __fep_sleep(int clock, int flags, uint64_t time, uint64_t left);
long __fep_wait_milliseconds(int milliseconds);
// `unit` is the nanoseconds in a unit of the time's fraction.
long __fep_wait_for(uint64_t time, int64_t unit);
// Waits until a signal can be handled.
long __fep_pause(void);
// Ends a run that waits for what no one can give it.
_Noreturn void __fep_block_for_ever(void);

long __fep_set_alarm(unsigned seconds);
// This stands for `setitimer`, and for `getitimer` if `value` is 0.
long __fep_use_timer(int which, uint64_t value, uint64_t old);

// The alarm rings only in a sleep. This doubts a run that has worked past it.
void __fep_check_alarm(void);

#endif
