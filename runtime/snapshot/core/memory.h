// The program's memory, and snapshots of it.
//
// A page is *cold* and write-protected until its first write makes it *hot*.
// A snapshot copies the hot pages alone, so its cost follows what runs write
// and not what the program has. A page that stays the same cools again.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_MEMORY_H
#define FEP_RUNTIME_SNAPSHOT_CORE_MEMORY_H

#include "runtime/snapshot/core/own_memory.h"
#include "runtime/snapshot/processor/pages.h"

// Address ranges that grow upwards as the program asks for memory.
enum fep_arena { FEP_HEAP, FEP_MAPPINGS, FEP_ARENA_COUNT };

enum { FEP_ARENA_SIZE = 256 << 20 };

struct fep_snapshot {
  // The first hot pages, as they were. The others were as when they got hot.
  fep_page *copies;
  size_t count;
  uint64_t arena_sizes[FEP_ARENA_COUNT];
};

// Takes in all that is mapped. Returns how many bytes the program can write.
uint64_t __fep_learn_memory(void);

// Makes all of it cold. Write faults must have a handler by now.
void __fep_protect_memory(void);

// PROT_READ and PROT_WRITE, as the program sees them.
int __fep_protection_of(uint64_t address);
// Readable memory that holds `address`, or an empty range.
struct fep_range __fep_region_around(uint64_t address);
bool __fep_allows(uint64_t address, uint64_t size, int protection);

bool __fep_is_past_stack(uint64_t address);

// Answers a fault. Returns false unless `address` is in a cold page.
bool __fep_heat(uint64_t address);

// The part of an arena that the program can use. It shrinks only by a restore.
struct fep_range __fep_arena(enum fep_arena which);
void __fep_grow_arena(enum fep_arena which, uint64_t end);
// Whether one has since the outermost snapshot.
bool __fep_has_grown(void);

// Snapshots nest. The outermost needs no `scratch`, and is given null.
void __fep_save(struct fep_snapshot *snapshot, struct fep_scratch *scratch);
void __fep_restore(const struct fep_snapshot *snapshot);

// A *landmark* is a state of memory that outlasts the outermost snapshot. A
// page stays hot while it differs from it.
void __fep_set_landmark(void);
void __fep_drop_landmark(void);

// Each hot page has its copies at its own index.
struct fep_hot_pages {
  size_t count;
  fep_page **now;
  // As it was when it got hot, or at the outermost snapshot if that came later.
  fep_page *first;
  fep_page *landmark;
  bool *is_first_as_landmark;
  uint64_t *written; // The lines that the last scan found unlike `first`.
};

const struct fep_hot_pages *__fep_hot_pages(void);

// A restore needs no second look at the pages, so unless one comes next, the
// scan must be forgotten.
void __fep_scan_pages(void);
void __fep_forget_scan(void);

// The part of the stack below `frame`, if that is where it lies.
struct fep_range __fep_stack_below(const struct fep_frame *frame);

#endif
