// The engine's own memory.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_OWN_MEMORY_H
#define FEP_RUNTIME_SNAPSHOT_CORE_OWN_MEMORY_H

#include "runtime/snapshot/core/engine.h"

// Maps the engine's stack and slots, and its two pages that lie apart.
bool __fep_map_engine(void);

bool __fep_is_engines(uint64_t address);

// Fresh memory that lasts, between unmapped pages.
void *__fep_allocate(size_t size);

// The same, and also at `view`, where it can only be read.
void *__fep_allocate_with_view(size_t size, uint64_t view);

// The same for a file's bytes. Null if it cannot be mapped.
const char *__fep_map_file(int descriptor, size_t size);

// Memory that is given back in the reverse order, by a change of `top`.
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
