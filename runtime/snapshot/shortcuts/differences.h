// How the program's memory differs from an earlier state of it. `hangs`,
// `endings` and `scouts` each use one of these comparisons.
//
// The *dead stack* is the part of the stack below the program's innermost
// frame.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_DIFFERENCES_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_DIFFERENCES_H

#include "runtime/snapshot/core/memory.h"

struct fep_difference {
  const uint64_t *word; // Null if there is none.
  uint64_t before;
};

// Finds a word in which memory differs from `snapshot`, which must be the
// innermost.
struct fep_difference
__fep_find_difference(const struct fep_snapshot *snapshot);

typedef unsigned __int128 fep_digest;

// A digest of memory, without the dead stack. It needs a scan
// (`__fep_scan_pages`). Two different states since the same outermost snapshot
// have the same digest once in 2^64 times.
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

// Finds the lines in which memory differs from the landmark, apart from
// `ignored` and the dead stack. It needs a scan too. Returns false if too many
// pages differ.
bool __fep_find_changes(const struct fep_frame *frame, struct fep_range ignored,
                        struct fep_changes *changes);

#endif
