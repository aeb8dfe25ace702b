#include "runtime/session.h"

#include "runtime/cases.h"
#include "runtime/image.h"
#include "runtime/machine.h"
#include "runtime/text.h"

#include "runtime/beacon.h"
#include "runtime/exec/direct.h"
#include "runtime/float_flags.h"
#include "runtime/frameworks/program_runs.h"
#include "runtime/stack.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Before `.bss`, where most of the buffers that a mutant overruns are.
__attribute__((section(".data"))) struct fep_state *__fep_state;
__attribute__((section(".data"))) static bool started, has_met_unit;
__attribute__((section(".data"))) static uint8_t witnessed;

int __fep_open(const struct fep_state *state, const char *name,
               const char *suffix, int flags) {
  char path[sizeof state->folder + 64];
  fep_append(fep_append(fep_append(fep_append(path, state->folder), "/"), name),
             suffix);
  const int file =
      (int)FEP_SYSCALL(openat, AT_FDCWD, path, flags | O_CLOEXEC, 0666);
  // The folder's name is random, and would stay in the gaps of later frames.
  fep_blank(path);
  return file;
}

void *__fep_map(int descriptor, size_t size, int protection) {
  const int flags =
      descriptor < 0 ? MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE : MAP_SHARED;
  const long address =
      FEP_SYSCALL(mmap, 0, size, protection, flags, descriptor, 0);
  return address < 0 ? NULL : (void *)address;
}

// The folder of threads then has one subfolder.
bool __fep_has_one_thread(void) {
  struct stat tasks;
  return FEP_SYSCALL(newfstatat, AT_FDCWD, "/proc/self/task", &tasks, 0) == 0 &&
         tasks.st_nlink == 3;
}

uint32_t __fep_visit_site(struct fep_state *state, const struct fep_unit *unit,
                          uint32_t index, uint64_t *operands) {
  const struct fep_site *site = &fep_sites(unit)[index];
  const struct fep_group *group = &state->group;
  const uint64_t first_variant = unit->first_variant + site->first_variant;
  size_t first = fep_find_entry(group, first_variant);
  const size_t end = fep_find_entry(group, first_variant + site->variant_count);
  while (first < end && (group->entries[first] & FEP_VARIANT_PARTED))
    first++;
  if (first == end) {
    // Nothing here can part any more, so the site costs no further call.
    unit->latches[index] = 0;
    return 0;
  }

  if (state->engine->follows_mutant) {
    const uint32_t choice = __fep_act_directly(
        state, unit, site, fep_variant_of(unit, group->entries[first]),
        operands);
    if (choice)
      return choice;
  }

  struct fep_reading readings[site->node_count + 1];
  const uint32_t status = fep_float_status();
  struct fep_evaluation e = {.unit = unit,
                             .site = site,
                             .operands = operands,
                             .known = &state->known,
                             .readings = readings,
                             .float_status = status,
                             .watches_flags = state->reads_float_flags ||
                                              fep_float_traps(status)};
  __fep_evaluate_original(&e);
  const uint32_t choice =
      state->engine->visit(state, &e, &group->entries[first], end - first);
  if (!e.watches_flags)
    fep_restore_float_status(status);
  return choice;
}

static uint32_t visit(struct fep_unit *unit, uint32_t index,
                      uint64_t *operands) {
  return __fep_visit_site(__fep_state, unit, index, operands);
}

size_t __fep_take_extra_calls(const struct fep_session *session,
                              uint8_t *tracks, uint32_t *extra_calls) {
  typedef uint64_t __attribute__((may_alias)) word;
  size_t count = 0;
  for (uint32_t at = 0; at < FEP_TRACKS; at += sizeof(word)) {
    word *now = (word *)(tracks + at);
    const word usual = *(const word *)(session->tracks + at);
    if (*now == usual)
      continue;
    for (uint32_t track = at; track < at + sizeof(word); track++)
      if (tracks[track] != session->tracks[track])
        extra_calls[count++] = track;
    *now = usual;
  }
  return count;
}

static struct fep_session *map_session(const struct fep_state *state) {
  const int file = __fep_open(state, FEP_SESSION_FILE, "", O_RDWR);
  if (file < 0)
    return NULL;
  const long size = FEP_SYSCALL(lseek, file, 0, SEEK_END);
  struct fep_session *session = __fep_map(file, size, PROT_READ | PROT_WRITE);
  FEP_SYSCALL(close, file);
  return session && session->version == FEP_PROTOCOL_VERSION ? session : NULL;
}

static void start(char **environment) {
  if (started)
    return;
  started = true;

  const char *folder = fep_value_of(environment, FEP_FOLDER_VARIABLE "=");
  if (!folder)
    folder = __fep_folder_by_beacon();
  if (!folder)
    return;
  struct fep_state *state =
      __fep_map(-1, FEP_PAGE_SIZE, PROT_READ | PROT_WRITE);
  if (!state)
    return;
  for (size_t i = 0; folder[i] && i + 1 < sizeof state->folder; i++)
    state->folder[i] = folder[i];
  struct fep_session *session = map_session(state);
  if (!session)
    return;

  static const struct fep_engine *const engines[] = {
      [FEP_RECORD] = &__fep_record_engine,
      [FEP_INFECT] = &__fep_infect_engine,
      [FEP_MUTANT] = &__fep_mutant_engine,
      [FEP_FORECAST] = &__fep_forecast_engine,
      [FEP_SPLIT] = &__fep_split_engine,
      [FEP_SNAPSHOT] = &__fep_snapshot_engine};
  session->attached = 1;
  state->engine = engines[session->mode];
  if (session->mode == FEP_MUTANT && session->opens_functions)
    state->engine = &__fep_rehearsal_engine;
  if (session->is_placebo)
    state->engine = &__fep_placebo_engine;
  state->session = session;
  state->clock = &session->clock;
  state->tracks = session->tracks;
  state->group = (struct fep_group){fep_session_array(state, session->entries),
                                    session->entry_count, session->entry_count};
  if (session->case_count)
    state->case_results = fep_session_array(state, session->case_results);
  state->environment = environment;
  state->auxiliary_vector = fep_auxiliary_vector(environment);
  __fep_fix_random_bytes(state->auxiliary_vector);
  __fep_state = state;
  __fep_start_cases(environment);
  // In the other modes this may be a script, whose programs would inherit the
  // limit, so it waits for a unit.
  if (session->deepens_stack && session->mode >= FEP_SPLIT)
    __fep_deepen_stack(state);
  if (state->engine->start)
    state->engine->start(state);
}

// An engine that splits must see all that the process does, even if no unit is
// loaded until later. A library's unit may also attach before this runs.
__attribute__((constructor(101))) static void
on_load(int count, char **arguments, char **environment) {
  // If a stub loads the runtime late, the program may have made another list.
  (void)environment;
  start(arguments + count + 1);
}

static bool can_write_session(const struct fep_state *state) {
  return state->session->mode < FEP_SPLIT && !state->is_forecasting;
}

static uint64_t first_variant_of(const struct fep_state *state,
                                 const struct fep_tables *tables) {
  const uint64_t key = tables->key;
  const struct fep_session_unit *units =
      fep_session_array(state, state->session->units);
  for (uint64_t i = 0; i < state->session->unit_count; i++)
    if (units[i].key == key)
      return units[i].first_variant;
  for (uint64_t i = 0; i < state->session->unit_count; i++)
    if (!((units[i].key ^ key) & FEP_KEY_OF_VARIANTS))
      return units[i].first_variant;
  if (state->session->entry_count && can_write_session(state) &&
      tables->variant_count)
    state->session->met_unknown_unit = 1;
  // Only a mutant loads it, so it holds no variant of the session.
  return FEP_VARIANT_NUMBER;
}

static void connect_unit(struct fep_state *state, struct fep_unit *unit) {
  unit->visit = visit;
  unit->refuel = state->engine->refuel;
  unit->clock = state->clock;
  __fep_open_latches(&state->group, unit, state->clock->epoch);
  if (state->session->opens_functions)
    for (uint32_t i = 0; i < unit->tables->site_count; i++)
      unit->latches[fep_sites(unit)[i].function] = state->clock->epoch;
  if (state->engine->attach)
    state->engine->attach(state, unit);
}

// Creates the witness file, which tells `fep` that a unit was loaded. The file
// is empty unless some unit has measured code.
static void bear_witness(char **environment, bool is_measured) {
  if (witnessed > is_measured)
    return;
  witnessed = 1 + is_measured;
  const char *path = fep_value_of(environment, FEP_WITNESS_VARIABLE "=");
  if (!path)
    path = __fep_witness_by_beacon();
  if (!path)
    return;
  const long file =
      FEP_SYSCALL(openat, AT_FDCWD, path, O_WRONLY | O_CREAT, 0600);
  FEP_SYSCALL(write, file, "\n", is_measured);
  FEP_SYSCALL(close, file);
}

// Valgrind has its programs preload libraries of its own, static ones too.
static bool is_under_valgrind(char **environment) {
  const char *list = fep_value_of(environment, "LD_PRELOAD=");
  for (; list && *list; list++)
    if (fep_after(list, "/vgpreload_"))
      return true;
  return false;
}

#pragma GCC visibility push(default)
void attach(struct fep_unit *unit, char **environment) __asm__(FEP_ATTACH);
void detach(struct fep_unit *unit) __asm__(FEP_DETACH);
#pragma GCC visibility pop

// The dynamic loader's lock orders the calls of both.
void attach(struct fep_unit *unit, char **environment) {
  start(environment);
  struct fep_state *state = __fep_state;
  if (!state) {
    bear_witness(environment, unit->tables->probe_count > 0);
    return;
  }
  if (!has_met_unit && can_write_session(state)) {
    has_met_unit = true;
    __atomic_add_fetch(&state->session->measured_processes, 1,
                       __ATOMIC_RELAXED);
    if (state->engine->meet)
      state->engine->meet(state);
  }
  unit->first_variant = first_variant_of(state, unit->tables);
  unit->tracks = state->tracks;
  if (state->session->mode == FEP_RECORD && is_under_valgrind(environment))
    state->session->met_valgrind = 1;
  state->reads_float_flags = __fep_can_read_float_flags();
  if (state->session->deepens_stack)
    __fep_deepen_stack(state);
  if (unit->tables->probe_count)
    __fep_note_measured_run(state);
  unit->next = state->units;
  state->units = unit;
  connect_unit(state, unit);
}

void detach(struct fep_unit *unit) {
  if (!__fep_state)
    return;
  struct fep_unit **link = &__fep_state->units;
  while (*link && *link != unit)
    link = &(*link)->next;
  if (*link)
    *link = unit->next;
}
