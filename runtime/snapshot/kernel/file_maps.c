#define _GNU_SOURCE
#include "runtime/snapshot/kernel/file_maps.h"

#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/heap.h"
#include "runtime/snapshot/kernel/inodes.h"
#include <errno.h>

enum { READ_AND_WRITE = PROT_READ | PROT_WRITE };

// It has no padding, so that it can be compared as bytes.
struct request {
  uint64_t address; // 0 unless it is fixed.
  uint64_t size, offset;
  uint64_t inode;    // 0 for no file.
  uint64_t contents; // A digest of a changed file's, and otherwise 0.
  int32_t protection, flags;
};

struct file_maps {
  size_t count;
  struct file_map {
    struct request asked;
    struct fep_range range;
  } all[FEP_FILE_MAPS];
};

FEP_STATE(FEP_FILE_MAPS_AREA, struct file_maps);

// The dynamic loader first maps a whole library, with a flag that Linux no
// longer heeds. It then maps each segment over that.
static bool is_library(const struct file_map *map) {
  return map->asked.flags & MAP_DENYWRITE;
}

static struct file_map *map_around(uint64_t address, uint64_t size) {
  for (size_t i = 0; i < self->count; i++) {
    struct file_map *map = &self->all[i];
    if (fep_kernel->is_map_used[i] && !map->asked.address &&
        fep_holds(map->range, address)) {
      fep_require(size <= map->range.start + map->range.size - address);
      return map;
    }
  }
  return NULL;
}

static void require_in_library(uint64_t address, uint64_t size) {
  const struct file_map *map = map_around(address, size);
  fep_require(map && is_library(map) && address % FEP_PAGE_SIZE == 0);
}

// Copies the part of the file that `asked` covers.
static void fill(long address, const struct request *asked) {
  const struct fep_range all = __fep_contents(asked->inode);
  const uint64_t left = all.size - asked->offset;
  fep_copy((void *)address, (const char *)all.start + asked->offset,
           asked->size < left ? asked->size : left);
}

// Memory that can be written starts cold.
static long map_really(const struct request *asked) {
  const int protection = asked->protection & ~PROT_WRITE;
  const int flags = MAP_PRIVATE | (asked->flags & MAP_FIXED);
  if (asked->inode && !asked->contents) {
    const long file =
        FEP_SYSCALL(openat, AT_FDCWD, __fep_real_path(asked->inode), O_RDONLY);
    const long address = FEP_SYSCALL(mmap, asked->address, asked->size,
                                     protection, flags, file, asked->offset);
    FEP_SYSCALL(close, file);
    return address;
  }
  const long address =
      FEP_SYSCALL(mmap, asked->address, asked->size, READ_AND_WRITE,
                  flags | MAP_ANONYMOUS, -1, 0);
  if (address > 0 && asked->inode)
    fill(address, asked);
  FEP_SYSCALL(mprotect, address, asked->size, protection);
  return address;
}

static long use_real_map(const struct request *asked) {
  size_t index = 0;
  while (index < self->count &&
         (fep_kernel->is_map_used[index] ||
          !fep_same_bytes((const char *)&self->all[index].asked,
                          (const char *)asked, sizeof *asked)))
    index++;
  if (index == FEP_FILE_MAPS)
    fep_doubt(FEP_NO_ROOM);
  struct file_map *map = &self->all[index];
  if (index == self->count) {
    if (asked->address)
      __fep_forget_memory((struct fep_range){asked->address, asked->size});
    const long address = map_really(asked);
    fep_require(address > 0);
    fep_copy(&map->asked, asked, sizeof *asked);
    map->range = (struct fep_range){address, asked->size};
    __fep_add_memory(map->range, asked->protection & PROT_WRITE);
    self->count++;
  }
  fep_kernel->is_map_used[index] = true;
  if (asked->inode && !asked->address)
    __fep_change(asked->inode)->constants++;
  return (long)map->range.start;
}

static long take_memory(uint64_t size) {
  const long address =
      __fep_map_memory(size, READ_AND_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
  fep_require(address > 0);
  fep_kernel->has_file_in_arena = true;
  return address;
}

// Moves the whole file into the program's memory, where it stays. The page
// after it keeps `munmap` from giving that memory back.
static long share(const struct request *asked) {
  struct fep_inode *state = __fep_modify(asked->inode);
  fep_require(!state->is_shared && !state->constants);
  const struct request whole = {.size = fep_page_end(state->size),
                                .inode = asked->inode};
  const long address = take_memory(whole.size + FEP_PAGE_SIZE);
  fill(address, &whole);
  state->bytes = (char *)address;
  state->capacity = whole.size;
  state->is_shared = true;
  return address + (long)asked->offset;
}

static long map_opening(const struct fep_opening *opening,
                        struct request *asked) {
  const fep_inode_id inode = opening->inode;
  const bool writes = asked->protection & PROT_WRITE;
  const bool is_shared = asked->flags & MAP_SHARED;
  if (!fep_can_read(opening) ||
      (writes && is_shared && !fep_can_write(opening)))
    return -EACCES;
  fep_require(S_ISREG(fep_mode_of(inode)));
  const struct fep_inode *state = &fep_disk->inodes[inode];
  const struct fep_range all = __fep_contents(inode);
  asked->inode = inode;
  if (state->capacity || !fep_is_real_inode(inode) ||
      all.size != (uint64_t)__fep_real_status(inode)->st_size)
    asked->contents = fep_mix_bytes(0, (const char *)all.start, all.size) | 1;
  if (asked->flags & (MAP_DENYWRITE | MAP_FIXED)) {
    fep_require(!asked->contents && !is_shared);
    return use_real_map(asked);
  }
  // A page past the file's end faults.
  fep_require(asked->offset + asked->size <= fep_page_end(all.size) &&
              !(asked->protection & PROT_EXEC));
  if (writes && is_shared)
    return share(asked);
  fep_require(!state->is_shared);
  if (!writes)
    return use_real_map(asked);
  const long address = take_memory(asked->size);
  fill(address, asked);
  __fep_change(inode)->constants++;
  return address;
}

long __fep_map_file_for_program(const uint64_t *arguments) {
  enum {
    KINDS = MAP_PRIVATE | MAP_SHARED,
    MODELLED = KINDS | MAP_FIXED | MAP_ANONYMOUS | MAP_DENYWRITE | MAP_POPULATE,
  };
  const int protection = (int)arguments[2], flags = (int)arguments[3];
  struct request asked = {.size = fep_page_end(arguments[1]),
                          .offset = arguments[5],
                          .protection = protection,
                          .flags = flags};
  fep_require(!(flags & ~MODELLED) && __builtin_popcount(flags & KINDS) == 1 &&
              (protection == PROT_READ || protection == READ_AND_WRITE ||
               protection == (PROT_READ | PROT_EXEC)) &&
              asked.size > 0 && (asked.size | asked.offset) <= INT32_MAX &&
              asked.offset % FEP_PAGE_SIZE == 0);
  if (flags & MAP_FIXED)
    require_in_library(asked.address = arguments[0], asked.size);
  if (flags & MAP_ANONYMOUS)
    return use_real_map(&asked);
  const struct fep_opening *opening = __fep_opening_of(arguments[4]);
  return opening ? map_opening(opening, &asked) : -EBADF;
}

// A library's variables have been used, so its map cannot be used again.
bool __fep_unmap_file(uint64_t address, uint64_t size) {
  const struct file_map *map = map_around(address, size);
  if (!map || is_library(map))
    return map;
  fep_require(address == map->range.start &&
              fep_page_end(size) == map->range.size);
  fep_kernel->is_map_used[map - self->all] = false;
  __fep_change(map->asked.inode)->constants--;
  __fep_release(map->asked.inode);
  return true;
}

long __fep_protect(uint64_t address, uint64_t size, int protection) {
  fep_require(protection == PROT_NONE || protection == PROT_READ);
  require_in_library(address, size);
  return 0;
}
