#include "runtime/snapshot/core/own_memory.h"

#include "runtime/snapshot/kernel/kernel.h"
#include <linux/mman.h>

enum {
  // An evaluation has room there for each node of the largest site.
  STACK_SIZE = 4 << 20,
  AREAS_SIZE = FEP_PAGE_SIZE + FEP_AREA_COUNT * FEP_AREA_SIZE,
};

static uint64_t *const end = &fep_core->mapped_end;

static void *map_at(uint64_t address, size_t size, int descriptor) {
  const bool is_file = descriptor >= 0;
  const long result =
      FEP_SYSCALL(mmap, address, size, PROT_READ | (is_file ? 0 : PROT_WRITE),
                  MAP_PRIVATE | MAP_FIXED_NOREPLACE | MAP_NORESERVE |
                      (is_file ? 0 : MAP_ANONYMOUS),
                  descriptor, 0);
  return result == (long)address ? (void *)address : NULL;
}

bool __fep_map_engine(void) {
  if (!map_at(FEP_ENGINE_BASE - STACK_SIZE, STACK_SIZE + AREAS_SIZE, -1) ||
      !map_at(FEP_CLOCK_PAGE, FEP_PAGE_SIZE, -1) ||
      !map_at(FEP_KERNEL_PAGE, FEP_PAGE_SIZE + sizeof *fep_disk, -1))
    return false;
  *end = FEP_ENGINE_BASE + AREAS_SIZE;
  return true;
}

bool __fep_is_engines(uint64_t address) {
  return address >= FEP_ENGINE_BASE - STACK_SIZE && address <= *end;
}

static void *map_next(size_t size, int descriptor) {
  void *memory = map_at(*end + FEP_PAGE_SIZE, size, descriptor);
  if (memory)
    *end += (size / FEP_PAGE_SIZE + 2) * FEP_PAGE_SIZE;
  return memory;
}

void *__fep_allocate(size_t size) {
  void *memory = map_next(size + 1, -1);
  if (!memory)
    fep_doubt(FEP_NO_ROOM);
  return memory;
}

const char *__fep_map_file(int descriptor, size_t size) {
  return map_next(size, descriptor);
}

void *__fep_allocate_with_view(size_t size, uint64_t view) {
  void *memory = __fep_allocate(size);
  // With no old size, a shared mapping is mapped a second time.
  if (FEP_SYSCALL(mmap, memory, size, PROT_READ | PROT_WRITE,
                  MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1,
                  0) < 0 ||
      FEP_SYSCALL(mremap, memory, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED,
                  view) < 0 ||
      FEP_SYSCALL(mprotect, view, size, PROT_READ) < 0)
    fep_doubt(FEP_NO_ROOM);
  return memory;
}
