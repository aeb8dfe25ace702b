#define _GNU_SOURCE
#include "runtime/snapshot/kernel/heap.h"

#include <errno.h>
#include <sys/resource.h>

struct heap {
  uint64_t limit; // RLIMIT_DATA.
  uint64_t used_at_start;
};

FEP_STATE(FEP_HEAP_AREA, struct heap);

void __fep_start_heap(uint64_t used) {
  struct rlimit limit;
  FEP_SYSCALL(getrlimit, RLIMIT_DATA, &limit);
  *self = (struct heap){limit.rlim_cur, used};
  fep_kernel->heap_end = FEP_SYSCALL(brk, 0);
  fep_kernel->mappings_end = __fep_arena(FEP_MAPPINGS).start;
}

// Makes `start` to `end` fresh memory. Near the limit, only the kernel can tell
// whether there is any.
static void provide(enum fep_arena which, uint64_t start, uint64_t end) {
  const struct fep_range arena = __fep_arena(which);
  if (self->used_at_start + __fep_arena(FEP_HEAP).size +
          __fep_arena(FEP_MAPPINGS).size + (end - start) >
      self->limit)
    fep_doubt(FEP_NO_ROOM);
  const uint64_t unused = arena.start + arena.size;
  __fep_grow_arena(which, end);
  if (start < unused)
    fep_zero((void *)start, (end < unused ? end : unused) - start);
}

long __fep_set_break(uint64_t end) {
  const uint64_t old = fep_kernel->heap_end;
  if (end == 0 || (end > old && end - old > self->limit))
    return (long)old;
  if (end < old)
    fep_buffer(end, old - end, PROT_WRITE);
  else
    provide(FEP_HEAP, fep_page_end(old), fep_page_end(end));
  fep_kernel->heap_end = end;
  return (long)end;
}

long __fep_map_memory(uint64_t size, int protection, int flags) {
  fep_require(size > 0 && protection == (PROT_READ | PROT_WRITE) &&
              (flags & ~(MAP_NORESERVE | MAP_STACK)) ==
                  (MAP_PRIVATE | MAP_ANONYMOUS));
  if (size > self->limit)
    return -ENOMEM;
  if (size > FEP_ARENA_SIZE)
    fep_doubt(FEP_NO_ROOM);
  const uint64_t start = fep_kernel->mappings_end;
  provide(FEP_MAPPINGS, start, start + fep_page_end(size));
  fep_kernel->mappings_end += fep_page_end(size);
  return (long)start;
}

// A forecast may begin late, when the program has mapped memory already.
static void check_mapped(uint64_t address, uint64_t size) {
  const struct fep_range arena = __fep_arena(FEP_MAPPINGS);
  const uint64_t end = fep_kernel->mappings_end;
  fep_require(address % FEP_PAGE_SIZE == 0 && size > 0);
  if (fep_core->is_forecasting && !fep_holds(arena, address))
    fep_buffer(address, size, PROT_READ);
  else
    fep_require(address >= arena.start && address < end &&
                size <= end - address);
}

long __fep_advise_memory(uint64_t address, uint64_t size) {
  fep_require(address % FEP_PAGE_SIZE == 0);
  fep_buffer(address, size, PROT_READ);
  return 0;
}

// The memory stays usable, as a small block does after `free`.
long __fep_unmap(uint64_t address, uint64_t size) {
  check_mapped(address, size);
  if (address + fep_page_end(size) == fep_kernel->mappings_end)
    fep_kernel->mappings_end = address;
  return 0;
}

long __fep_remap(uint64_t address, uint64_t size, uint64_t new_size,
                 int flags) {
  check_mapped(address, size);
  size = fep_page_end(size);
  // A file's map would grow by more of the file.
  fep_require(flags == MREMAP_MAYMOVE && new_size > 0 &&
              new_size <= INT64_MAX && !fep_kernel->has_file_in_arena &&
              __fep_allows(address, size, PROT_WRITE));
  if (new_size <= size)
    return (long)address;
  const bool is_last = address + size == fep_kernel->mappings_end;
  const long fresh =
      __fep_map_memory(is_last ? new_size - size : new_size,
                       PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
  if (fresh < 0 || is_last)
    return fresh < 0 ? fresh : (long)address;
  fep_copy((void *)fresh, (void *)address, size);
  return fresh;
}
