// The program's memory, and snapshots of it.
//
// A page is *cold* and write-protected until its first write makes it *hot*.
// A snapshot copies the hot pages alone, so its cost follows what runs write
// and not what the program has. A page that stays the same cools again.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_MEMORY_H
#define FEP_RUNTIME_SNAPSHOT_CORE_MEMORY_H

#include "runtime/snapshot/core/own_memory.h"
#include "runtime/snapshot/processor/pages.h"

// An *arena* is a reserved range of addresses, whose usable part grows upwards
// as the program asks for memory. One serves `brk`, and one `mmap`.
enum fep_arena { FEP_HEAP, FEP_MAPPINGS, FEP_ARENA_COUNT };

enum { FEP_ARENA_SIZE = 256 << 20 };

struct fep_snapshot {
  // Copies of the first `count` hot pages. Any other hot page is restored from
  // `fep_hot_pages.first`. The outermost snapshot keeps all its copies there,
  // so its `count` is 0.
  fep_page *copies;
  size_t count;
  uint64_t arena_sizes[FEP_ARENA_COUNT];
};

// Lists all that the process has mapped, and reserves the arenas. Returns how
// many bytes the program can write.
uint64_t __fep_learn_memory(void);

// Adds a new mapping to the program's memory, for all runs. It must be
// write-protected, so that it starts cold.
void __fep_add_memory(struct fep_range range, bool is_writable);
// Takes `range` out of the program's memory, with the rest of each mapping that
// it cuts. Doubts the run if any of that can be written.
void __fep_forget_memory(struct fep_range range);

// Makes all writable pages cold. Write faults must have a handler by now.
void __fep_protect_memory(void);

// Returns PROT_READ and PROT_WRITE as the program sees them, so a cold page is
// writable.
int __fep_protection_of(uint64_t address);
// Gives the run up if `address` is one that a signal's handler was given in
// place of the signal's details.
void __fep_doubt_if_untold(uint64_t address);
// The readable mapping that holds `address`, or an empty range.
struct fep_range __fep_region_around(uint64_t address);
// Whether all `size` bytes have `protection`, which is PROT_READ or PROT_WRITE.
bool __fep_allows(uint64_t address, uint64_t size, int protection);

// Whether a stack pointer at `address` means that the stack has overflowed.
bool __fep_is_past_stack(uint64_t address);

// Answers a write fault by making the page hot. Returns false unless `address`
// is in a cold page.
bool __fep_heat(uint64_t address);

// The part of an arena that the program can use. It shrinks only by a restore.
struct fep_range __fep_arena(enum fep_arena which);
void __fep_grow_arena(enum fep_arena which, uint64_t end);
// Whether an arena has grown since the outermost snapshot.
bool __fep_has_grown(void);

// Snapshots nest, and only the innermost can be restored. It can be restored
// any number of times. The outermost needs no `scratch`, and is given null.
void __fep_save(struct fep_snapshot *snapshot, struct fep_scratch *scratch);
void __fep_restore(const struct fep_snapshot *snapshot);

// The *origin* is the memory as it is now, before the original's run goes on.
// Unlike a snapshot, it outlasts that run. The arenas keep their size.
void __fep_set_origin(void);
void __fep_return_to_origin(void);

// A *landmark* is a copy of memory that, unlike a snapshot, outlasts the split
// at which it was made. It is only compared with, and never restored. A page
// stays hot while it differs from the landmark.
void __fep_set_landmark(void);
void __fep_drop_landmark(void);

// Arrays that have one element for each hot page.
struct fep_hot_pages {
  size_t count;
  fep_page **now; // The address of the page itself.
  // The page as it was when it got hot, or at the outermost snapshot if that
  // came later.
  fep_page *first;
  fep_page *landmark;
  bool *is_first_as_landmark;
  uint64_t *written; // The lines that the last scan found unlike `first`.
};

const struct fep_hot_pages *__fep_hot_pages(void);

// A *scan* compares each hot page with its `first` copy, and sets `written`.
// The next restore uses the scan, and does not compare again. So the scan must
// be forgotten if the program is to run before that restore.
void __fep_scan_pages(void);
void __fep_forget_scan(void);

// The part of the main stack that is below `frame`. It is empty if `frame` is
// on another stack.
struct fep_range __fep_stack_below(const struct fep_frame *frame);

#endif
