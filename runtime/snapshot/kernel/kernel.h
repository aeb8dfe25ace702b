// The modelled kernel, which the program sees in place of the real one. All
// that a system call can change, apart from the program's memory, lies in
// `fep_kernel` and `fep_disk`. Snapshots hold both, so a restore undoes the
// calls too. Nothing is ever written to a real file.
//
// system_calls.c lists the calls that are modelled, and says how to add one.
// In this folder, a function that returns `long` returns what its system call
// would, with -errno for a failure.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_KERNEL_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_KERNEL_H

#include "runtime/snapshot/core/memory.h"
#include <sys/mman.h>

enum {
  FEP_DESCRIPTORS = 64,
  FEP_SIGNALS = 64,
  FEP_FILE_MAPS = 256,
  FEP_REAL_INODES = 4096,
  FEP_MADE_INODES = 2048,
  FEP_NAMES = 2048,
  FEP_NAME_SIZE = 256,
  FEP_PATH_SIZE = 512,
  FEP_DISK_BYTES = 32 << 20,
};

// A file, folder, link, pipe or device, from 1. The numbers below
// FEP_REAL_INODES are for those that exist outside the model.
typedef uint16_t fep_inode_id;

// An *opening* is what one call of `open` makes. `dup` gives it another
// descriptor.
struct fep_opening {
  fep_inode_id inode; // 0 if the place is free.
  bool is_inherited;  // It was open before the engine started.
  int32_t flags;      // As F_GETFL gives them.
  uint64_t offset;
};

struct fep_descriptor {
  uint8_t opening; // From 1, or 0 if it is closed.
  bool closes_on_exec;
};

// All times are in nanoseconds.
struct fep_kernel {
  uint64_t output_size; // The bytes written to a pool's standard output.
  uint64_t heap_end, mappings_end;
  // Counts the calls whose answers vary, such as `getrandom`. The count keeps a
  // state after such a call from equalling a state before it.
  uint64_t varying_answers;

  int64_t slept;
  int64_t file_time; // What a file that changes now is stamped with.
  int64_t alarm_time, alarm_interval; // The first is 0 with no alarm.

  // The program has called `sigprocmask`, as `swapcontext` does, or has set a
  // stack for signals. Such a program may keep other stacks inside the main
  // one, so what lies below the stack pointer need not be dead.
  bool has_masked_signals;
  uint64_t blocked_signals, pending_signals;
  struct fep_range signal_stack;

  bool has_changed_files;
  fep_inode_id folder; // The current one, or 0 for the first.
  uint16_t umask;
  uint32_t name_count;
  uint64_t disk_used;
  bool is_map_used[FEP_FILE_MAPS];
  bool has_file_in_arena;

  struct fep_descriptor descriptors[FEP_DESCRIPTORS];
  struct fep_opening openings[FEP_DESCRIPTORS];
  struct fep_signal_action actions[FEP_SIGNALS];
};

// What a run has made of an inode.
struct fep_inode {
  uint32_t mode; // 0 while a real inode is unchanged, or a made one is free.
  uint16_t links;
  fep_inode_id parent; // The folder that it was made in, or moved to.
  // The contents. With no capacity they are the real file's, and read-only.
  char *bytes;
  uint64_t size, capacity;
  int64_t accessed, modified;
  // For a pipe: how many bytes have been read, and a digest of those written.
  uint64_t taken, written;
  bool has_set_times;
  bool is_shared; // `bytes` lie in the program's memory, where it maps them.
  uint16_t constants; // How many read-only maps there are of the contents.
};

// A name that a run has added to a folder, or taken from it.
struct fep_name {
  fep_inode_id folder; // 0 if the place is free.
  fep_inode_id inode;  // 0 if the name is gone.
  char text[FEP_NAME_SIZE];
};

struct fep_disk {
  struct fep_inode inodes[FEP_REAL_INODES + FEP_MADE_INODES];
  struct fep_name names[FEP_NAMES];
  char bytes[FEP_DISK_BYTES];
};

static struct fep_kernel *const fep_kernel =
    (struct fep_kernel *)FEP_KERNEL_PAGE;
static struct fep_disk *const fep_disk =
    (struct fep_disk *)(FEP_KERNEL_PAGE + FEP_PAGE_SIZE);

// Sets the model up from the process's memory, descriptors and signals.
// `log` is the engine's own descriptor.
void __fep_start_kernel(const struct fep_state *state, int log);

// Doubts the run unless the model covers the call.
static inline void fep_require(bool is_modelled) {
  if (!is_modelled)
    fep_doubt(FEP_UNKNOWN_CALL);
}

// Returns a pointer to a buffer that the program has passed. Doubts the run
// unless all of the buffer has `protection`, since a call that fails half way
// is not modelled.
static inline void *fep_buffer(uint64_t address, uint64_t size,
                               int protection) {
  fep_require(__fep_allows(address, size, protection));
  return (void *)address;
}

// These copy from and to such a buffer.
static inline void fep_get(void *to, uint64_t address, uint64_t size) {
  fep_copy(to, fep_buffer(address, size, PROT_READ), size);
}

static inline void fep_put(uint64_t address, const void *from, uint64_t size) {
  fep_copy(fep_buffer(address, size, PROT_WRITE), from, size);
}

// Makes the real call, which must change nothing but the `size` bytes at
// `result`.
long __fep_ask_kernel(long number, const uint64_t *arguments, uint64_t result,
                      uint64_t size);

static inline uint64_t fep_mix(uint64_t digest, uint64_t word) {
  digest = (digest ^ word) * 0x9e3779b97f4a7c15;
  return (digest ^ digest >> 32) * 0xbf58476d1ce4e5b9 + 1;
}

static inline uint64_t fep_mix_bytes(uint64_t digest, const char *bytes,
                                     uint64_t size) {
  uint64_t at = 0;
  for (; at + sizeof(uint64_t) <= size; at += sizeof(uint64_t))
    digest = fep_mix(digest, ((const union fep_object *)(bytes + at))->u64);
  for (; at < size; at++)
    digest = fep_mix(digest, (uint8_t)bytes[at]);
  return fep_mix(digest, size);
}

#endif
