#include "runtime/snapshot/kernel/clocks.h"

#include "runtime/snapshot/kernel/signals.h"
#include "runtime/snapshot/shortcuts/hooks.h"
#include "runtime/timeline.h"
#include <errno.h>
#include <sys/time.h>

// Longer than any run may sleep, and short enough for sums not to overflow.
#define FOR_EVER (INT64_MAX / 4)

void __fep_start_clocks(void) {
  struct timespec now = {0};
  FEP_SYSCALL(clock_gettime, CLOCK_REALTIME, &now);
  fep_kernel->file_time = fep_nanoseconds_of(now);
}

int64_t __fep_show_time(int clock) {
  int64_t now = __fep_read_time(__fep_timeline(), clock);
  if (now < 0) {
    fep_core->last_call = SYS_clock_gettime;
    fep_doubt(FEP_UNKNOWN_CALL);
  }
  fep_hook_clock();
  fep_core->has_told_time = true;
  fep_kernel->varying_answers++;
  if (clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)
    now += fep_kernel->slept;
  // A file's time follows only the readings that the program can compare it
  // with. Otherwise no two runs that write a file would be in the same state.
  if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)
    fep_kernel->file_time = now;
  return now;
}

static int64_t time_to_alarm(void) {
  if (!fep_kernel->alarm_time)
    return FOR_EVER;
  const int64_t left =
      fep_kernel->alarm_time - __fep_show_time(CLOCK_MONOTONIC);
  if (left <= 0)
    fep_doubt(FEP_HANDLES_SIGNAL);
  return left;
}

void __fep_check_alarm(void) { time_to_alarm(); }

// Whether a long sleep fails the test is for the real clock to say.
static void pass_time(int64_t time) {
  fep_kernel->file_time += time;
  if ((fep_kernel->slept += time) >
      (int64_t)fep_core->patience_ms * FEP_MILLISECOND)
    fep_doubt(FEP_STUCK);
}

void __fep_block_for_ever(void) { __fep_end_run(FEP_ENDLESS, 0); }

// Returns the time that is left when a signal ends the wait, or -1.
static int64_t wait_out(int64_t time) {
  while (!__fep_has_due_signal()) {
    const int64_t gap = time_to_alarm();
    if (time >= FOR_EVER && !fep_kernel->alarm_time)
      __fep_block_for_ever();
    if (time < gap) {
      pass_time(time);
      return -1;
    }
    pass_time(gap);
    time -= time < FOR_EVER ? gap : 0;
    fep_kernel->alarm_time =
        fep_kernel->alarm_interval
            ? fep_kernel->alarm_time + fep_kernel->alarm_interval
            : 0;
    __fep_send(SIGALRM);
  }
  return time;
}

// Returns -1 for a time that is not valid.
static int64_t get_time(uint64_t address, int64_t unit) {
  struct timespec time;
  fep_get(&time, address, sizeof time);
  if (time.tv_sec < 0 ||
      (uint64_t)time.tv_nsec >= (uint64_t)(FEP_ONE_SECOND / unit))
    return -1;
  fep_require(time.tv_sec < FOR_EVER / FEP_ONE_SECOND / 2);
  return time.tv_sec * FEP_ONE_SECOND + time.tv_nsec * unit;
}

static void put_time(uint64_t address, int64_t nanoseconds, int64_t unit) {
  struct timespec time = fep_timespec_of(nanoseconds);
  time.tv_nsec /= unit;
  fep_put(address, &time, sizeof time);
}

long __fep_sleep(int clock, int flags, uint64_t time, uint64_t left) {
  fep_require((clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC ||
               clock == CLOCK_BOOTTIME) &&
              !(flags & ~TIMER_ABSTIME));
  int64_t length = get_time(time, 1);
  if (length < 0)
    return -EINVAL;
  if (flags)
    length -= __fep_show_time(clock);
  const int64_t rest = wait_out(length < 0 ? 0 : length);
  if (rest >= 0 && left && !flags)
    put_time(left, rest, 1);
  return rest < 0 ? 0 : -EINTR;
}

long __fep_pause(void) {
  wait_out(FOR_EVER);
  return -EINTR;
}

long __fep_wait_milliseconds(int milliseconds) {
  if (milliseconds < 0)
    return __fep_pause();
  return wait_out((int64_t)milliseconds * FEP_MILLISECOND) < 0 ? 0 : -EINTR;
}

long __fep_wait_for(uint64_t time, int64_t unit) {
  if (!time)
    return __fep_pause();
  const int64_t length = get_time(time, unit);
  fep_require(length >= 0);
  const int64_t rest = wait_out(length);
  put_time(time, rest < 0 ? 0 : rest, unit);
  return rest < 0 ? 0 : -EINTR;
}

// Returns the time that the old alarm had left.
static int64_t replace_alarm(int64_t time, int64_t interval) {
  const int64_t left = fep_kernel->alarm_time ? time_to_alarm() : 0;
  fep_kernel->alarm_time = time ? __fep_show_time(CLOCK_MONOTONIC) + time : 0;
  fep_kernel->alarm_interval = time ? interval : 0;
  return left;
}

long __fep_set_alarm(unsigned seconds) {
  fep_require(seconds <= INT32_MAX / 2);
  const int64_t left = replace_alarm((int64_t)seconds * FEP_ONE_SECOND, 0);
  // Linux rounds, but never to zero.
  return left && left < FEP_ONE_SECOND
             ? 1
             : (left + FEP_ONE_SECOND / 2) / FEP_ONE_SECOND;
}

long __fep_use_timer(int which, uint64_t value, uint64_t old) {
  enum { FIRST = offsetof(struct itimerval, it_value) };
  fep_require(which == ITIMER_REAL);
  const int64_t old_interval = fep_kernel->alarm_interval;
  int64_t left = fep_kernel->alarm_time ? time_to_alarm() : 0;
  if (value) {
    const int64_t interval = get_time(value, FEP_MICROSECOND);
    const int64_t time = get_time(value + FIRST, FEP_MICROSECOND);
    if (interval < 0 || time < 0)
      return -EINVAL;
    left = replace_alarm(time, interval);
  }
  if (old) {
    put_time(old, old_interval, FEP_MICROSECOND);
    put_time(old + FIRST, left, FEP_MICROSECOND);
  }
  return 0;
}
