#include "runtime/fork/prepare.h"

#include "runtime/image.h"
#include "runtime/machine.h"
#include <elf.h>
#include <linux/mman.h>
#include <linux/prctl.h>

// glibc's record of the end of the heap.
extern uint64_t __curbrk __attribute__((weak, visibility("default")));

// A child then starts where its parent's caches are warm, and wakes it without
// an interrupt between cores.
static void stay_on_this_core(void) {
  unsigned core;
  uint64_t mask[16];
  if (FEP_SYSCALL(getcpu, &core) != 0 || core >= 8 * sizeof mask)
    return;
  for (unsigned i = 0; i < sizeof mask / sizeof *mask; i++)
    mask[i] = i == core / 64 ? 1UL << core % 64 : 0;
  FEP_SYSCALL(sched_setaffinity, 0, sizeof mask, mask);
}

static uint64_t end_of(struct fep_range range) {
  return range.start + range.size;
}

static uint64_t round_up(uint64_t address) {
  return (address + FEP_HUGE_PAGE_SIZE - 1) & -(uint64_t)FEP_HUGE_PAGE_SIZE;
}

// `fork` copies no mapping of a file's pages, so each child would fault its
// code in again, and contend for those pages with every other core. A huge page
// of the process's own is one entry to copy. `fep run` links so that this fits.
static void move_to_huge_pages(struct fep_range code, uint64_t next_segment) {
  const uint64_t size = round_up(code.size);
  if (code.start % FEP_HUGE_PAGE_SIZE || code.start + size > next_segment)
    return;
  const uint64_t room = size + FEP_HUGE_PAGE_SIZE;
  void *mapping = __fep_map(-1, room, PROT_READ | PROT_WRITE);
  if (!mapping)
    return;
  uint64_t *copy = (uint64_t *)round_up((uint64_t)mapping);
  FEP_SYSCALL(madvise, copy, size, MADV_HUGEPAGE);
  for (size_t i = 0; i * sizeof *copy < code.size; i++)
    copy[i] = ((const uint64_t *)code.start)[i];
  if (FEP_SYSCALL(mprotect, copy, size, PROT_READ | PROT_EXEC) == 0)
    FEP_SYSCALL(mremap, copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED,
                code.start);
  FEP_SYSCALL(munmap, mapping, room);
}

static void learn_memory(struct fep_state *state) {
  struct fep_known_memory *known = &state->known;
  struct fep_segment segment, last = {0};
  uint64_t protected_end = 0;
  for (size_t i = 0; __fep_segment(state, i, &segment); i++) {
    if (segment.type == PT_GNU_RELRO)
      protected_end = end_of(segment.range);
    if (segment.type != PT_LOAD)
      continue;
    if (last.flags == (PF_R | PF_X) && state->group.count)
      move_to_huge_pages(last.range, segment.range.start);
    if (segment.flags & PF_W)
      known->variables = segment.range;
    else if (segment.flags & PF_R)
      known->constants = segment.range;
    last = segment;
  }
  if (protected_end > known->variables.start) {
    const uint64_t end = end_of(known->variables);
    known->variables = (struct fep_range){
        protected_end, end > protected_end ? end - protected_end : 0};
  }
  known->stack_top = (uint64_t)state->auxiliary_vector;
  known->heap_start = FEP_SYSCALL(brk, 0);
  known->heap_end = &__curbrk;
}

void __fep_prepare(struct fep_state *state) {
  // A crash then skips the kernel's preparations for a core file.
  FEP_SYSCALL(prctl, PR_SET_DUMPABLE, 0);
  stay_on_this_core();
  learn_memory(state);
}
