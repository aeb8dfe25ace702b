// The program's memory, and snapshots of it.
//
// A page is *cold* and write-protected until its first write makes it *hot*.
// A snapshot copies the hot pages alone, so its cost follows what runs write
// and not what the program has. A page that stays the same cools again.

#ifndef FEP_RUNTIME_SNAPSHOT_MEMORY_H
#define FEP_RUNTIME_SNAPSHOT_MEMORY_H

#include "runtime/snapshot/room.h"

// Address ranges that grow upwards as the program asks for memory.
enum fep_arena { FEP_HEAP, FEP_MAPPINGS, FEP_ARENA_COUNT };

enum { FEP_ARENA_SIZE = 256 << 20 };

struct fep_snapshot {
  // The first hot pages, as they were. The others were as when they got hot.
  const char *copies;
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

// Snapshots nest. The outermost needs no `scratch`, and is given null.
void __fep_save(struct fep_snapshot *snapshot, struct fep_scratch *scratch);
void __fep_restore(const struct fep_snapshot *snapshot);

size_t __fep_count_hot_pages(void);

struct fep_difference {
  const uint64_t *word; // Null if there is none.
  uint64_t before;
};

// Between memory and the innermost snapshot.
struct fep_difference
__fep_find_difference(const struct fep_snapshot *snapshot);

typedef unsigned __int128 fep_digest;

// Of memory, without the stack below `frame` if that is dead. Two states since
// the outermost snapshot that differ have the same digest once in 2^64 times.
fep_digest __fep_digest_memory(const struct fep_frame *frame,
                               bool is_dead_below);

#endif
