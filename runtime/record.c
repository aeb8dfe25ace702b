// Records the original's history. Probes are bytes of a shared file, so they
// hold however the process ends, and its threads and children write them too.

#include "runtime/record.h"

#include "runtime/image.h"
#include "runtime/machine.h"
#include "runtime/stack.h"
#include "runtime/timeline.h"
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/uio.h>

// The slot of the case that this process began and has not ended, or 0.
__attribute__((section(".data"))) static uint32_t own_slot;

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

// Slot 0 is for all that is in no case. The probes keep their address, which a
// running function may hold.
static bool share_probes(const struct fep_state *state, struct fep_unit *unit,
                         uint32_t slot, bool is_shared) {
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
  const size_t size = unit->tables->probe_count + 1;
  const size_t stride = fep_page_end(size);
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
  const uint32_t slot = own_slot ? own_slot : state->session->current_slot;
  // The file of slot 0 tells that the unit was loaded, and how large it is.
  if (!describe(state, unit, name) || !share_probes(state, unit, 0, false) ||
      (slot && !share_probes(state, unit, slot, true)))
    state->session->failed = 1;
}

static void enter_slot(struct fep_state *state, uint32_t slot) {
  own_slot = state->session->current_slot = slot;
  for (struct fep_unit *unit = state->units; unit; unit = unit->next)
    if (unit->tables->probe_count && !state->session->failed &&
        !share_probes(state, unit, slot, true))
      state->session->failed = 1;
}

void __fep_record_case(struct fep_state *state, const char *name,
                       enum fep_case_event event, bool is_of_googletest) {
  struct fep_session *session = state->session;
  if (event == FEP_CASE_PREPARES || event == FEP_CASE_BEGINS ||
      (event == FEP_CASE_IS_NAMED && !own_slot))
    enter_slot(state,
               __atomic_add_fetch(&session->slot_count, 1, __ATOMIC_RELAXED));
  struct fep_case_record record = {event,
                                   is_of_googletest,
                                   own_slot,
                                   session->clock.fuel,
                                   __fep_kernel_time(FEP_WALL_TIME),
                                   0};
  while (name && name[record.name_size])
    record.name_size++;
  const struct iovec parts[] = {{&record, sizeof record},
                                {(char *)name, record.name_size}};
  const int file =
      __fep_open(state, FEP_CASES_FILE, "", O_WRONLY | O_CREAT | O_APPEND);
  if (FEP_SYSCALL(writev, file, parts, 2) !=
      (long)(sizeof record + record.name_size))
    session->failed = 1;
  FEP_SYSCALL(close, file);
  if (event >= FEP_CASE_PASSES && own_slot)
    enter_slot(state, 0);
  else if (event >= FEP_CASE_PASSES)
    session->current_slot = 0;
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
