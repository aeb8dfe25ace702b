// Records the original's history. Probes are bytes of a shared file, so they
// hold however the process ends, and its threads and children write them too.

#include "runtime/record.h"

#include "runtime/image.h"
#include "runtime/machine.h"
#include "runtime/stack.h"
#include "runtime/text.h"
#include "runtime/timeline.h"
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>

// The slots of the cases that this process has begun and not ended, or 0.
__attribute__((section(".data"))) static struct {
  uint32_t announced, run;
  uint32_t inferred; // The innermost call, or else the run.
} own_slots;

static bool is_in_executable(const struct fep_state *state, uint64_t address) {
  struct fep_segment segment;
  for (size_t i = 0; __fep_segment(state, i, &segment); i++)
    if (segment.type == PT_LOAD && fep_holds(segment.range, address))
      return true;
  return false;
}

static bool describe(const struct fep_state *state, const struct fep_unit *unit,
                     const char *name) {
  const char *suffix = is_in_executable(state, (uint64_t)unit)
                           ? FEP_EXECUTABLE_SUFFIX
                           : FEP_SHARED_SUFFIX;
  const int file = __fep_open(state, name, suffix, O_WRONLY | O_CREAT | O_EXCL);
  if (file < 0)
    return file == -EEXIST;
  const uint32_t size = unit->tables->description_size;
  const long written = FEP_SYSCALL(
      write, file, fep_table(unit, unit->tables->description), size);
  FEP_SYSCALL(close, file);
  return written == size;
}

static char *put_digits(char *to, uint64_t number) {
  for (int i = 0; i < 16; i++)
    *to++ = "0123456789abcdef"[number >> (60 - 4 * i) & 15];
  *to = 0;
  return to;
}

// A test may lower the limit, and a larger file would end it by a signal.
static bool may_have_file_of(uint64_t size) {
  struct rlimit limit = {0};
  FEP_SYSCALL(getrlimit, RLIMIT_FSIZE, &limit);
  return size <= limit.rlim_cur;
}

// Slot 0 is for all that is in no case. The probes keep their address, which a
// running function may hold.
static bool share_probes(const struct fep_state *state, struct fep_unit *unit,
                         uint32_t slot, bool is_shared) {
  const size_t size = unit->tables->probe_count + 1;
  const size_t stride = fep_page_end(size);
  if (slot && !may_have_file_of(FEP_SLOTS_PER_FILE * stride))
    return false;
  char name[2 * 17];
  char *end = put_digits(name, unit->tables->key);
  if (slot) {
    *end = '-';
    put_digits(end + 1, slot / FEP_SLOTS_PER_FILE);
  }
  const int file =
      __fep_open(state, name, slot ? FEP_SLOTS_SUFFIX : FEP_PROBES_SUFFIX,
                 O_RDWR | O_CREAT);
  if (file < 0)
    return false;
  long probes =
      FEP_SYSCALL(ftruncate, file, slot ? FEP_SLOTS_PER_FILE * stride : size);
  if (probes == 0)
    probes = FEP_SYSCALL(mmap, is_shared ? unit->probes : NULL, size,
                         PROT_READ | PROT_WRITE,
                         MAP_SHARED | (is_shared ? MAP_FIXED : 0), file,
                         slot % FEP_SLOTS_PER_FILE * stride);
  FEP_SYSCALL(close, file);
  if (probes > 0)
    unit->probes = (uint8_t *)probes;
  return probes > 0;
}

static void attach(struct fep_state *state, struct fep_unit *unit) {
  char name[17];
  put_digits(name, unit->tables->key);
  const uint32_t slot = own_slots.announced  ? own_slots.announced
                        : own_slots.inferred ? own_slots.inferred
                                             : state->session->current_slot;
  // The file of slot 0 tells that the unit was loaded, and how large it is.
  if (!describe(state, unit, name) || !share_probes(state, unit, 0, false) ||
      (slot && !share_probes(state, unit, slot, true) &&
       slot != own_slots.inferred))
    state->session->failed = 1;
}

// A unit that cannot enter the slot goes on setting the probes of its last one.
static bool enter_slot(struct fep_state *state, uint32_t slot) {
  for (struct fep_unit *unit = state->units; unit; unit = unit->next)
    if (unit->tables->probe_count &&
        (state->session->failed || !share_probes(state, unit, slot, true)))
      return false;
  return true;
}

// The programs that an announced case starts are a part of it.
static void enter_announced(struct fep_state *state, uint32_t slot) {
  own_slots.announced = state->session->current_slot = slot;
  if (!enter_slot(state, slot))
    state->session->failed = 1;
}

static uint32_t new_slot(struct fep_session *session) {
  return __atomic_add_fetch(&session->slot_count, 1, __ATOMIC_RELAXED);
}

void __fep_log_case(struct fep_state *state, struct fep_case_record record,
                    const char *name) {
  // No one asked for an inferred case. If a program has given up the means to
  // write, that case is lost and the run goes on.
  enum { ROOM_FOR_LOG = 1 << 20 };
  const bool is_inferred = record.kind >= FEP_FUNCTION_CALL;
  if (is_inferred && !may_have_file_of(ROOM_FOR_LOG))
    return;
  record.fuel = state->session->clock.fuel;
  record.nanoseconds = __fep_kernel_time(FEP_WALL_TIME);
  record.name_size = name ? fep_length_of(name) : 0;
  const struct iovec parts[] = {{&record, sizeof record},
                                {(char *)name, record.name_size}};
  const int file =
      __fep_open(state, FEP_CASES_FILE, "", O_WRONLY | O_CREAT | O_APPEND);
  if (FEP_SYSCALL(writev, file, parts, 2) !=
          (long)(sizeof record + record.name_size) &&
      !is_inferred)
    state->session->failed = 1;
  FEP_SYSCALL(close, file);
}

void __fep_record_case(struct fep_state *state, const char *name,
                       enum fep_case_event event, enum fep_case_kind kind) {
  if (event == FEP_CASE_PREPARES || event == FEP_CASE_BEGINS ||
      (event == FEP_CASE_IS_NAMED && !own_slots.announced))
    enter_announced(state, new_slot(state->session));
  __fep_log_case(state,
                 (struct fep_case_record){.event = event,
                                          .kind = kind,
                                          .slot = own_slots.announced,
                                          .outer = own_slots.run},
                 name);
  if (event >= FEP_CASE_PASSES && own_slots.announced)
    enter_announced(state, 0);
  else if (event >= FEP_CASE_PASSES)
    state->session->current_slot = 0;
}

enum { SLOT_BITS = 16 };

uint32_t __fep_record_inferred(struct fep_state *state, const char *name,
                               enum fep_case_kind kind) {
  struct fep_session *session = state->session;
  if (session->slot_count >= FEP_MOST_INFERRED)
    return 0;
  const uint32_t outer = own_slots.inferred;
  const bool is_in_announced = !outer && session->current_slot;
  const uint32_t slot = is_in_announced ? 0 : new_slot(session);
  // Even a run with no slot is logged, since it counts when the repeats of a
  // command line are numbered.
  __fep_log_case(state,
                 (struct fep_case_record){.event = FEP_CASE_IS_CALLED,
                                          .kind = kind,
                                          .slot = slot,
                                          .outer = outer},
                 name);
  if (!slot)
    return 0;
  own_slots.inferred = slot;
  if (kind == FEP_PROGRAM_RUN)
    own_slots.run = slot;
  enter_slot(state, slot);
  return outer << SLOT_BITS | slot;
}

void __fep_record_ending(struct fep_state *state, uint32_t ticket,
                         enum fep_case_kind kind, uint64_t ending) {
  __fep_log_case(state,
                 (struct fep_case_record){.event = FEP_CASE_PASSES,
                                          .kind = kind,
                                          .slot = ticket % (1 << SLOT_BITS),
                                          .ending = ending},
                 NULL);
  // A run keeps its slot to the last.
  if (kind == FEP_FUNCTION_CALL) {
    own_slots.inferred = ticket >> SLOT_BITS;
    enter_slot(state, own_slots.inferred);
  }
}

// The clock gets no fuel, so each step calls `count_step`. That counts
// atomically, and loses no step between threads.
static void start(struct fep_state *state) {
  state->clock = (struct fep_clock *)(state + 1);
  state->clock->epoch = 1;
  __fep_watch_stack();
}

static void count_step(void) {
  __fep_note_stack_depth(__fep_state);
  __atomic_fetch_sub(&__fep_state->session->clock.fuel, 1, __ATOMIC_RELAXED);
}

// It has no variants to visit.
const struct fep_engine __fep_record_engine = {
    .start = start, .attach = attach, .refuel = count_step};

// The original runs through the schemas, which shows how much stack they need.
const struct fep_engine __fep_rehearsal_engine = {.start = start,
                                                  .refuel = count_step};
