// The fork engine. A process stands for a group of mutants that have behaved
// alike so far; the first stands for all of them and the original. Where some
// part from the rest, it forks once for each distinct effect and waits.
//
// Only one process of a test runs at a time. A fork costs about 140 µs and each
// page that either side then writes 3 µs more, so the code writes few.

#include "runtime/fork/files.h"
#include "runtime/fork/prepare.h"
#include "runtime/machine.h"
#include "runtime/timeline.h"
#include <linux/mman.h>
#include <linux/wait.h>

enum {
  // Output is checked this often, so a wrong loop need not spend its budget.
  STEPS_PER_CHECK = 2048,
  // The epoch is a byte, and is the depth plus one.
  MAX_DEPTH = 250,
};

// It fills the page that holds the fep_state, so that a new process writes one.
struct process {
  struct fep_clock clock;
  int64_t reserve;        // Steps of the budget beyond the fuel.
  uint64_t checked_bytes; // Of standard output.
  struct fep_timeline time;
  struct fep_departure *departures;
  uint32_t *extra_calls;
  uint32_t *large_group;
  uint32_t small_group[512];
};

_Static_assert(sizeof(struct fep_state) + sizeof(struct process) <=
                   FEP_PAGE_SIZE,
               "both share a page");

static struct process *process_of(struct fep_state *state) {
  return (struct process *)(state + 1);
}

static uint16_t depth_of(const struct fep_state *state) {
  return state->clock->epoch - 1;
}

// Nothing that follows a wrong byte can change the verdict.
static void stop_at_wrong_byte(struct fep_state *state) {
  if (__fep_compare_output(state, &process_of(state)->checked_bytes) &
      FEP_WRONG_BYTE)
    FEP_SYSCALL(exit_group, 1);
}

static void refuel(void) {
  struct fep_state *state = __fep_state;
  struct process *self = process_of(state);
  if (self->reserve == 0) {
    __fep_log(&(struct fep_event){.kind = FEP_SPENT, .depth = depth_of(state)},
              NULL);
    FEP_SYSCALL(exit_group, 1);
  }
  stop_at_wrong_byte(state);
  __fep_show_life();
  const int64_t steps =
      self->reserve < STEPS_PER_CHECK ? self->reserve : STEPS_PER_CHECK;
  self->reserve -= steps;
  self->clock.fuel += steps;
}

// Makes this process stand for the mutants of `leader` alone.
static void adopt(struct fep_state *state, const struct fep_departure *leader) {
  struct process *self = process_of(state);
  size_t room = sizeof self->small_group / sizeof *self->small_group;
  const struct fep_departure *member = leader->members;
  while (member && !(member->entry & FEP_VARIANT_HAS_SIBLINGS) && room--)
    member = member->next_member;
  state->group =
      __fep_form_group(leader, fep_siblings(state),
                       member ? self->large_group : self->small_group);
}

static void log_begin(uint16_t depth, long process,
                      const struct fep_departure *leader) {
  uint32_t count = 0;
  for (const struct fep_departure *m = leader->members; m; m = m->next_member)
    count++;
  uint32_t variants[count + 1], *next = variants;
  for (const struct fep_departure *m = leader->members; m; m = m->next_member)
    *next++ = m->entry & FEP_VARIANT_NUMBER;
  __fep_log(&(struct fep_event){.kind = FEP_BEGIN,
                                .depth = depth,
                                .value = (int32_t)process,
                                .variant_count = count},
            variants);
}

static size_t case_results_size(const struct fep_state *state) {
  return fep_case_results_size(state->session->case_count);
}

static uint32_t follow(const struct fep_state *state,
                       const struct fep_evaluation *e,
                       const struct fep_departure *leader) {
  fep_note_infection(state);
  return __fep_apply(e, &leader->effect);
}

// Returns true in the child, and false in the parent once the child has ended.
static bool split(struct fep_state *state, const struct fep_departure *group,
                  const struct fep_offsets *offsets) {
  const uint16_t depth = depth_of(state) + 1;
  // A fault needs no process to show what it does.
  int status = group->effect.signal;
  const size_t results_size = case_results_size(state);
  char results_before[results_size + 1];
  fep_copy(results_before, state->case_results, results_size);
  // With no exit signal, the program never hears of its children.
  const long child = status || depth > MAX_DEPTH ? -1 : FEP_SYSCALL(clone);
  if (child == 0) {
    log_begin(depth, FEP_SYSCALL(getpid), group);
    adopt(state, group);
    state->clock->epoch++;
    for (struct fep_unit *unit = state->units; unit; unit = unit->next)
      __fep_open_latches(&state->group, unit, state->clock->epoch);
    return true;
  }
  if (child < 0) {
    log_begin(depth, 0, group);
    status = status ? status : SIGSYS;
  } else {
    if (FEP_SYSCALL(wait4, child, &status, __WALL) != child)
      __fep_refuse();
    __fep_restore_offsets(offsets);
  }

  const uint64_t size = process_of(state)->checked_bytes;
  uint64_t read = size;
  const uint32_t flags = __fep_compare_output(state, &read);
  if (read != size)
    __fep_cut_output(size);
  __fep_log(
      &(struct fep_event){.kind = FEP_END,
                          .depth = depth,
                          .value = status,
                          .flags = flags,
                          .variant_count = results_size / sizeof(uint32_t)},
      (const uint32_t *)state->case_results);
  fep_copy(state->case_results, results_before, results_size);
  return false;
}

static void log_extra_calls(struct fep_state *state, uint32_t entry) {
  uint32_t *extra_calls = process_of(state)->extra_calls;
  const size_t count =
      __fep_take_extra_calls(state->session, state->tracks, extra_calls);
  if (count)
    __fep_log(
        &(struct fep_event){.kind = FEP_EXTRA_CALLED,
                            .value = (int32_t)(entry & FEP_VARIANT_NUMBER),
                            .variant_count = count},
        extra_calls);
}

static uint32_t part(struct fep_state *state, struct fep_evaluation *e,
                     struct fep_departure *departures, size_t count) {
  struct fep_offsets offsets;
  bool prepared = false;
  for (const struct fep_departure *group =
           __fep_part(&state->group, fep_siblings(state), departures, count);
       group; group = group->next_leader) {
    // The first process stands for the original too, and follows no mutant.
    if (!group->next_leader && state->group.live == 0 && depth_of(state) > 0) {
      adopt(state, group);
      return follow(state, e, group);
    }
    if (!prepared) {
      stop_at_wrong_byte(state);
      __fep_save_offsets(&offsets);
      prepared = true;
    }
    if (split(state, group, &offsets))
      return follow(state, e, group);
  }
  if (depth_of(state) == 0)
    log_extra_calls(state, departures->entry);
  return 0;
}

static uint32_t visit(struct fep_state *state, struct fep_evaluation *e,
                      uint32_t *entries, size_t count) {
  struct fep_timeline *time = &process_of(state)->time;
  // Most visits are by a small group that stays together, and write nothing.
  struct fep_departure few[8];
  struct fep_departure *departures =
      count <= sizeof few / sizeof *few ? few : process_of(state)->departures;
  const size_t departing =
      fep_find_departures_off_clock(time, e, entries, count, departures);
  if (departing == 0)
    return 0;
  if (depth_of(state) > 0 &&
      fep_stays_whole(&state->group, departures, departing))
    return follow(state, e, departures);
  const struct fep_moment then = fep_begin_wait(time);
  const uint32_t choice = part(state, e, departures, departing);
  fep_end_wait(time, &then);
  return choice;
}

static int64_t read_time(int clock) {
  const int64_t now = __fep_read_time(&process_of(__fep_state)->time, clock);
  if (now < 0)
    __fep_refuse();
  return now;
}

static void *allocate(size_t size) {
  void *memory = __fep_map(-1, size + 1, PROT_READ | PROT_WRITE);
  if (!memory)
    __fep_refuse();
  return memory;
}

// A copy that outlasts the process which writes to it.
static void *share(const void *bytes, size_t size) {
  const long copy = FEP_SYSCALL(mmap, 0, size, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (copy < 0)
    __fep_refuse();
  fep_copy((void *)copy, bytes, size);
  return (void *)copy;
}

static void start(struct fep_state *state) {
  struct process *self = process_of(state);
  const size_t count = state->group.count;
  // Under a script, the run does not end when this process does.
  if (FEP_SYSCALL(getppid) != state->session->supervisor ||
      !__fep_take_descriptors(state))
    __fep_refuse();

  self->reserve = state->clock->fuel;
  self->clock.epoch = 1;
  state->clock = &self->clock;
  self->departures =
      allocate(count * (sizeof *self->departures + sizeof *self->large_group));
  self->large_group = (uint32_t *)(self->departures + count);
  self->extra_calls = allocate(FEP_TRACKS * sizeof *self->extra_calls);
  state->tracks = share(state->session->tracks, FEP_TRACKS);
  if (state->case_results)
    state->case_results = share(state->case_results, case_results_size(state));

  // No child needs the whole list, so no fork should pay for its pages.
  uint32_t *entries = allocate(count * sizeof *entries);
  for (size_t i = 0; i < count; i++)
    entries[i] = state->group.entries[i];
  state->group.entries = entries;
  FEP_SYSCALL(madvise, entries, count * sizeof *entries, MADV_DONTFORK);

  // No mutant can then touch what another is judged by.
  const uint64_t size = state->session->output + state->session->output_size;
  FEP_SYSCALL(mprotect, state->session, size, PROT_READ);
  __fep_prepare(state);
  if (!__fep_take_clocks(state) || !__fep_install_filter())
    __fep_refuse();
  __fep_log(&(struct fep_event){.kind = FEP_BEGIN,
                                .value = (int32_t)FEP_SYSCALL(getpid)},
            NULL);
}

const struct fep_engine __fep_split_engine = {
    .start = start, .visit = visit, .refuel = refuel, .read_time = read_time};
