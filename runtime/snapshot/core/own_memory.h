// The engine's own memory, around FEP_ENGINE_BASE. No snapshot holds it, and
// none of it is ever unmapped. Unless a function says otherwise, it doubts the
// current run if there is no room.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_OWN_MEMORY_H
#define FEP_RUNTIME_SNAPSHOT_CORE_OWN_MEMORY_H

#include "runtime/snapshot/core/engine.h"

// Maps the engine's stack, its areas, the clock's page and the modelled
// kernel's state. Returns false if it cannot.
bool __fep_map_engine(void);

bool __fep_is_engines(uint64_t address);

// Returns zeroed memory, which has an unmapped page on each side.
void *__fep_allocate(size_t size);

// Like `__fep_allocate`, but also maps the memory at `view`, where it can only
// be read.
void *__fep_allocate_with_view(size_t size, uint64_t view);

// Maps a file for reading. Returns null if it cannot.
const char *__fep_map_file(int descriptor, size_t size);

// A stack of memory. `fep_take` allocates from it, and setting `top` back frees
// all that was taken since.
struct fep_scratch {
  char *top, *end;
};

static inline struct fep_scratch fep_make_scratch(size_t size) {
  char *start = __fep_allocate(size);
  return (struct fep_scratch){start, start + size};
}

static inline void *fep_take(struct fep_scratch *scratch, size_t size) {
  char *start = scratch->top;
  size = (size + 63) & -64UL;
  if (size > (size_t)(scratch->end - start))
    fep_doubt(FEP_NO_ROOM);
  scratch->top += size;
  return start;
}

#endif
