// A restore gives back the memory of its snapshot, however snapshots nest and
// pages heat and cool. Seeded writes go both to the engine's memory and to a
// plain array, whose snapshots are whole copies.
//
// RUN: cd %checkout/runtime
// RUN: %clang -O1 -I .. %s syscall.S snapshot/core/memory.c \
// RUN:   snapshot/core/own_memory.c snapshot/processor/pages.c -o %t
// RUN: %t

#include "runtime/snapshot/core/mappings.h"
#include "runtime/snapshot/core/memory.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGES = 40, SIZE = PAGES * FEP_PAGE_SIZE };

// The engine is shown only this mapping, and so leaves the test's variables alone.
static char *variables;

struct model {
  char variables[SIZE], arena[SIZE];
  size_t arena_size;
};

static struct model model;
static struct fep_scratch scratch;
static volatile long faults;

void __fep_end_run(enum fep_ending_kind kind, int value) { abort(); }
void __fep_abandon(enum fep_doubt reason) { abort(); }

void __fep_list_mappings(void (*visit)(const struct fep_mapping *)) {
  visit(&(struct fep_mapping){{(uint64_t)variables, SIZE}, PROT_READ | PROT_WRITE});
}

static void on_fault(int signal, siginfo_t *info, void *context) {
  assert(__fep_heat((uint64_t)info->si_addr));
  faults++;
}

static char *arena(void) { return (char *)__fep_arena(FEP_MAPPINGS).start; }

static void check(void) {
  assert(memcmp(variables, model.variables, SIZE) == 0);
  assert(__fep_arena(FEP_MAPPINGS).size == model.arena_size);
  assert(memcmp(arena(), model.arena, model.arena_size) == 0);
  assert(__fep_allows((uint64_t)arena(), model.arena_size, PROT_WRITE));
  assert(!__fep_allows((uint64_t)arena(), model.arena_size + 1, PROT_READ));
}

static void put(volatile char *real, char *modelled, size_t offset) {
  real[offset] = modelled[offset] = (char)lrand48();
}

// Most writes go to a few pages, so that the others have time to cool.
static void act(void) {
  const long choice = lrand48() % 100;
  if (choice < 80) {
    put(variables, model.variables, lrand48() % (3 * FEP_PAGE_SIZE));
  } else if (choice < 83) {
    put(variables, model.variables, lrand48() % SIZE);
  } else if (choice < 84) {
    // A walk, upwards or downwards, heats several pages at each fault.
    const long stride = lrand48() % 2 ? FEP_PAGE_SIZE : -FEP_PAGE_SIZE;
    for (long at = lrand48() % SIZE; at >= 0 && at < SIZE; at += stride)
      put(variables, model.variables, at);
  } else if (choice < 87 && model.arena_size < SIZE) {
    model.arena_size += FEP_PAGE_SIZE;
    __fep_grow_arena(FEP_MAPPINGS, (uint64_t)arena() + model.arena_size);
  } else if (model.arena_size) {
    put(arena(), model.arena, lrand48() % model.arena_size);
  }
}

// As the engine does, it lets some groups run from one snapshot. Each may split.
static void split(int depth) {
  const struct model saved = model;
  char *const top = scratch.top;
  struct fep_snapshot snapshot;
  __fep_save(&snapshot, depth ? &scratch : NULL);
  for (long groups = 1 + lrand48() % (depth ? 3 : 40); groups; groups--) {
    for (long i = lrand48() % 6; i; i--)
      if (depth < 3 && lrand48() % 10 == 0)
        split(depth + 1);
      else
        act();
    check();
    // A scan must not change what the restore does.
    if (lrand48() % 2)
      __fep_scan_pages();
    __fep_restore(&snapshot);
    model = saved;
    check();
  }
  scratch.top = top;
}

// A page costs one fault, and another only after it has been idle for long.
static void check_cooling(void) {
  struct fep_snapshot snapshot;
  __fep_save(&snapshot, NULL);
  for (int i = 0; i < 100; i++) {
    ((volatile char *)variables)[0] = 1;
    __fep_restore(&snapshot);
  }
  assert(faults == 1);
  for (int i = 0; i < 64; i++) {
    assert(__fep_hot_pages()->count == 1);
    __fep_restore(&snapshot);
  }
  assert(__fep_hot_pages()->count == 0);
  put(variables, model.variables, 0);
  assert(faults == 2);
}

int main(void) {
  variables = mmap(NULL, SIZE, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sigaction(SIGSEGV,
            &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
            NULL);
  assert(__fep_map_engine() && __fep_learn_memory() == SIZE);
  scratch = fep_make_scratch(16 * SIZE);
  __fep_protect_memory();
  srand48(1);
  check_cooling();
  for (int i = 0; i < 150; i++) {
    act();
    split(0);
  }
  assert(faults > 500 && model.arena_size > 0);
}
