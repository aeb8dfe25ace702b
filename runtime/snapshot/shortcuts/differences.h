// How the program's memory differs from an earlier state of it.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_DIFFERENCES_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_DIFFERENCES_H

#include "runtime/snapshot/core/memory.h"

struct fep_difference {
  const uint64_t *word; // Null if there is none.
  uint64_t before;
};

// Between memory and the innermost snapshot.
struct fep_difference
__fep_find_difference(const struct fep_snapshot *snapshot);

typedef unsigned __int128 fep_digest;

// This and `__fep_find_changes` go by a scan.
// Of memory, without the dead stack below `frame`. Two states since the
// outermost snapshot that differ have the same digest once in 2^64 times.
fep_digest __fep_digest_memory(const struct fep_frame *frame);

// Some lines of a page, with a bit for each.
struct fep_lines {
  uint64_t page, lines;
};

enum { FEP_MAX_CHANGED_PAGES = 8 };

struct fep_changes {
  size_t count;
  struct fep_lines pages[FEP_MAX_CHANGED_PAGES];
};

// Between memory and the landmark, without `ignored` and the dead stack.
// Returns false if they are too many.
bool __fep_find_changes(const struct fep_frame *frame, struct fep_range ignored,
                        struct fep_changes *changes);

#endif
