#include "runtime/snapshot/core/memory.h"

#include "runtime/snapshot/core/mappings.h"
#include <linux/mman.h>
#include <sys/resource.h>

enum {
  MAX_REGIONS = 4096,
  MAX_HOT = 16384,
  // A page cools once this many restores in a row have found it unchanged. By
  // then, comparing it has cost as much as a fault and a change of protection.
  IDLE_RESTORES = 64,
  // After a fault next to the last, up to this many pages get hot at once.
  MAX_STRIDE = 32,
  // If the original heats more pages than this between two splits, they are
  // cooled again. Its own writes say little about what groups will write.
  MAX_INHERITED = 256,
};

struct region {
  struct fep_range range;
  bool *is_hot; // For each page. Null if the program cannot write there.
};

struct hot_page {
  bool *is_hot;
  // How many more restores may find the page unchanged before it cools. The
  // count starts again from `full_patience` when the page has changed.
  unsigned patience, full_patience;
};

struct memory {
  // The arenas come first.
  struct region regions[MAX_REGIONS];
  size_t region_count;
  const struct region *last_found;
  bool *flags; // Where the next region's `is_hot` goes.
  uint64_t writable_size;
  struct fep_range stack;

  struct fep_hot_pages pages;
  size_t hot_after_restore;
  uint64_t outermost_size; // Of the arenas.
  bool has_landmark, has_scan;
  struct fep_range last_heated;
  fep_page *addresses[MAX_HOT];
  bool is_first_as_landmark[MAX_HOT];
  uint64_t written[MAX_HOT];
  struct hot_page hot[MAX_HOT];

  // The pages that have changed since the origin, and what they held there.
  size_t changed_count;
  fep_page **changed, *origin; // Both are null if there is no origin.
};

FEP_STATE(FEP_MEMORY_AREA, struct memory);
static struct fep_hot_pages *const pages = &self->pages;

// Enough for the arenas, a stack and 4 GB of variables. A sanitizer has more.
enum { MAX_PAGES = 1 << 21 };

static uint64_t end_of(struct fep_range range) {
  return range.start + range.size;
}

static void protect(uint64_t start, uint64_t size, int protection) {
  if (size && FEP_SYSCALL(mprotect, start, size, protection) != 0)
    __fep_abandon(FEP_NO_ROOM);
}

static uint64_t reserve(uint64_t address, uint64_t size, int protection) {
  const long result = FEP_SYSCALL(mmap, address, size, protection,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE |
                                      (address ? MAP_FIXED_NOREPLACE : 0),
                                  -1, 0);
  if (result < 0)
    fep_doubt(FEP_NO_ROOM);
  return result;
}

// `room` is the size that a writable region can reach, and otherwise 0.
static void add_region(struct fep_range range, uint64_t room) {
  static const uint64_t limit = (uint64_t)MAX_PAGES * FEP_PAGE_SIZE;
  if (self->region_count == MAX_REGIONS ||
      (self->writable_size += room) > limit)
    fep_doubt(FEP_NO_ROOM);
  self->regions[self->region_count++] =
      (struct region){range, room ? self->flags : NULL};
  self->flags += room / FEP_PAGE_SIZE;
}

// The kernel does not grow a stack that is write-protected, so this maps all of
// it at once.
static struct fep_range whole_stack(struct fep_range stack) {
  struct rlimit limit;
  FEP_SYSCALL(getrlimit, RLIMIT_STACK, &limit);
  if (limit.rlim_cur > FEP_ARENA_SIZE || limit.rlim_cur <= stack.size)
    fep_doubt(FEP_UNSUPPORTED);
  const uint64_t size = limit.rlim_cur & -(uint64_t)FEP_PAGE_SIZE;
  return (struct fep_range){
      reserve(end_of(stack) - size, size - stack.size, PROT_READ), size};
}

static void add_mapping(const struct fep_mapping *mapping) {
  const uint64_t start = mapping->range.start;
  if (__fep_is_engines(start) || start == FEP_CLOCK_PAGE ||
      !(mapping->protection & PROT_READ))
    return;
  const bool is_writable = mapping->protection & PROT_WRITE;
  if (is_writable && (mapping->is_shared || mapping->protection & PROT_EXEC))
    fep_doubt(FEP_UNSUPPORTED);
  struct fep_range range = mapping->range;
  if (mapping->is_stack)
    range = self->stack = whole_stack(range);
  add_region(range, is_writable ? range.size : 0);
}

uint64_t __fep_learn_memory(void) {
  // A second flag for each page says that the origin has a copy of it.
  self->flags = __fep_allocate((size_t)2 * MAX_PAGES);
  pages->now = self->addresses;
  pages->is_first_as_landmark = self->is_first_as_landmark;
  pages->written = self->written;
  pages->first = __fep_allocate(MAX_HOT * sizeof(fep_page));
  pages->landmark = __fep_allocate(MAX_HOT * sizeof(fep_page));
  self->last_found = self->regions;
  const uint64_t heap = fep_page_end(FEP_SYSCALL(brk, 0));
  add_region((struct fep_range){reserve(heap, FEP_ARENA_SIZE, PROT_NONE), 0},
             FEP_ARENA_SIZE);
  add_region((struct fep_range){reserve(0, FEP_ARENA_SIZE, PROT_NONE), 0},
             FEP_ARENA_SIZE);
  __fep_list_mappings(add_mapping);
  return self->writable_size - (uint64_t)FEP_ARENA_COUNT * FEP_ARENA_SIZE;
}

void __fep_add_memory(struct fep_range range, bool is_writable) {
  add_region(range, is_writable ? range.size : 0);
}

void __fep_forget_memory(struct fep_range range) {
  for (size_t i = 0; i < self->region_count; i++) {
    struct fep_range *old = &self->regions[i].range;
    if (old->start >= end_of(range) || end_of(*old) <= range.start)
      continue;
    if (self->regions[i].is_hot)
      fep_doubt(FEP_UNKNOWN_CALL);
    old->size = old->start < range.start ? range.start - old->start : 0;
  }
}

void __fep_protect_memory(void) {
  for (size_t i = 0; i < self->region_count; i++)
    if (self->regions[i].is_hot)
      protect(self->regions[i].range.start, self->regions[i].range.size,
              PROT_READ);
}

void __fep_doubt_if_untold(uint64_t address) {
  if (address - FEP_UNTOLD_PAGE < FEP_PAGE_SIZE)
    fep_doubt(FEP_HANDLES_SIGNAL);
}

static const struct region *region_of(uint64_t address) {
  if (fep_holds(self->last_found->range, address))
    return self->last_found;
  for (size_t i = 0; i < self->region_count; i++)
    if (fep_holds(self->regions[i].range, address))
      return self->last_found = &self->regions[i];
  __fep_doubt_if_untold(address);
  return NULL;
}

int __fep_protection_of(uint64_t address) {
  const struct region *region = region_of(address);
  if (!region)
    return PROT_NONE;
  return region->is_hot ? PROT_READ | PROT_WRITE : PROT_READ;
}

struct fep_range __fep_region_around(uint64_t address) {
  const struct region *region = region_of(address);
  return region ? region->range : (struct fep_range){0};
}

bool __fep_is_past_stack(uint64_t address) {
  return self->stack.start + FEP_PAGE_SIZE - address < self->stack.size;
}

bool __fep_allows(uint64_t address, uint64_t size, int protection) {
  for (uint64_t at = address; at - address < size;
       at = end_of(self->last_found->range))
    if (!(__fep_protection_of(at) & protection))
      return false;
  return true;
}

static void copy_page(void *to, const void *from) {
  fep_copy(to, from, FEP_PAGE_SIZE);
}

// The cold pages to heat for a fault at `page`, as page numbers within
// `region`. The stretch gets longer while faults walk through memory, in either
// direction.
static struct fep_range stretch_from(const struct region *region, size_t page) {
  const struct fep_range last = self->last_heated;
  const uint64_t address = region->range.start + page * FEP_PAGE_SIZE;
  size_t more = 2 * last.size / FEP_PAGE_SIZE;
  more = more < MAX_STRIDE ? more : MAX_STRIDE;
  size_t first = page, end = page + 1;
  if (address == end_of(last))
    while (end - first < more && end < region->range.size / FEP_PAGE_SIZE &&
           !region->is_hot[end])
      end++;
  else if (address + FEP_PAGE_SIZE == last.start)
    while (end - first < more && first > 0 && !region->is_hot[first - 1])
      first--;
  return (struct fep_range){first, end - first};
}

bool __fep_heat(uint64_t address) {
  const struct region *found = self->last_found;
  const struct region *region = region_of(address);
  // The engine itself may have faulted, between two uses of `last_found`.
  self->last_found = found;
  if (!region || !region->is_hot)
    return false;
  const size_t page = (address - region->range.start) / FEP_PAGE_SIZE;
  if (region->is_hot[page])
    return false;
  const struct fep_range stretch = stretch_from(region, page);
  if (pages->count + stretch.size > MAX_HOT)
    fep_doubt(FEP_NO_ROOM);
  self->last_heated =
      (struct fep_range){region->range.start + stretch.start * FEP_PAGE_SIZE,
                         stretch.size * FEP_PAGE_SIZE};
  protect(self->last_heated.start, self->last_heated.size,
          PROT_READ | PROT_WRITE);
  // Pages that share a fault are cheap to heat again.
  const unsigned patience = IDLE_RESTORES / stretch.size;
  for (size_t i = 0; i < stretch.size; i++) {
    const size_t index = pages->count++;
    bool *is_hot = &region->is_hot[stretch.start + i];
    *is_hot = true;
    self->hot[index] = (struct hot_page){is_hot, patience, patience};
    pages->now[index] = (fep_page *)self->last_heated.start + i;
    copy_page(pages->first[index], pages->now[index]);
    pages->is_first_as_landmark[index] = true;
    if (self->has_landmark)
      copy_page(pages->landmark[index], pages->now[index]);
  }
  return true;
}

struct fep_range __fep_arena(enum fep_arena which) {
  return self->regions[which].range;
}

void __fep_grow_arena(enum fep_arena which, uint64_t end) {
  struct fep_range *arena = &self->regions[which].range;
  if (end <= end_of(*arena))
    return;
  if (end - arena->start > FEP_ARENA_SIZE)
    fep_doubt(FEP_NO_ROOM);
  protect(end_of(*arena), end - end_of(*arena), PROT_READ);
  arena->size = end - arena->start;
}

static uint64_t size_of_arenas(void) {
  return __fep_arena(FEP_HEAP).size + __fep_arena(FEP_MAPPINGS).size;
}

bool __fep_has_grown(void) { return size_of_arenas() > self->outermost_size; }

static void move_page(size_t to, size_t from) {
  self->hot[to] = self->hot[from];
  pages->now[to] = pages->now[from];
  pages->is_first_as_landmark[to] = pages->is_first_as_landmark[from];
  copy_page(pages->first[to], pages->first[from]);
  if (self->has_landmark)
    copy_page(pages->landmark[to], pages->landmark[from]);
}

// Cools the idle pages from `first` on. Neighbours share a system call.
static void cool(size_t first) {
  struct fep_range pending = {0};
  size_t kept = first;
  for (size_t i = first; i < pages->count; i++) {
    struct hot_page *page = &self->hot[i];
    if (page->patience == 0 && self->has_landmark &&
        __fep_compare_page(pages->now[i], pages->landmark[i]))
      page->patience = IDLE_RESTORES;
    if (page->patience > 0) {
      if (kept != i)
        move_page(kept, i);
      kept++;
      continue;
    }
    *page->is_hot = false;
    if ((uint64_t)pages->now[i] != end_of(pending)) {
      protect(pending.start, pending.size, PROT_READ);
      pending = (struct fep_range){(uint64_t)pages->now[i], 0};
    }
    pending.size += FEP_PAGE_SIZE;
  }
  protect(pending.start, pending.size, PROT_READ);
  pages->count = kept;
}

static void compare_first_with_landmark(void) {
  for (size_t i = 0; i < pages->count; i++)
    pages->is_first_as_landmark[i] =
        !__fep_compare_page(pages->first[i], pages->landmark[i]);
}

// A page that the original has not changed before still has its origin in
// `first`. So this must come before any change of `first`.
static void extend_origin(void) {
  for (size_t i = 0; i < pages->count; i++) {
    bool *is_copied = self->hot[i].is_hot + MAX_PAGES;
    if (*is_copied || !__fep_compare_page(pages->now[i], pages->first[i]))
      continue;
    if (self->changed_count == MAX_HOT)
      __fep_abandon(FEP_NO_ROOM);
    *is_copied = true;
    self->changed[self->changed_count] = pages->now[i];
    copy_page(self->origin[self->changed_count++], pages->first[i]);
  }
}

void __fep_set_origin(void) {
  struct fep_snapshot unused;
  __fep_save(&unused, NULL);
  self->changed = (fep_page **)__fep_allocate(MAX_HOT * sizeof *self->changed);
  self->origin = __fep_allocate(MAX_HOT * sizeof(fep_page));
}

void __fep_return_to_origin(void) {
  extend_origin();
  for (size_t i = 0; i < self->changed_count; i++)
    __fep_restore_page(self->changed[i], self->origin[i]);
}

void __fep_save(struct fep_snapshot *snapshot, struct fep_scratch *scratch) {
  if (!scratch && self->origin)
    extend_origin();
  if (!scratch && pages->count > self->hot_after_restore + MAX_INHERITED) {
    for (size_t i = self->hot_after_restore; i < pages->count; i++)
      self->hot[i].patience = 0;
    cool(self->hot_after_restore);
  }
  if (!scratch)
    self->outermost_size = size_of_arenas();
  snapshot->copies =
      scratch ? fep_take(scratch, pages->count * FEP_PAGE_SIZE) : pages->first;
  for (size_t i = 0; i < pages->count; i++)
    copy_page(snapshot->copies[i], pages->now[i]);
  if (!scratch && self->has_landmark)
    compare_first_with_landmark();
  snapshot->count = scratch ? pages->count : 0;
  for (int i = 0; i < FEP_ARENA_COUNT; i++)
    snapshot->arena_sizes[i] = self->regions[i].range.size;
}

// The pages that the arena loses hold zeros again by now.
static void shrink(struct fep_range *arena, uint64_t size, size_t first) {
  const struct fep_range lost = {arena->start + size, arena->size - size};
  for (size_t i = first; i < pages->count; i++)
    if (fep_holds(lost, (uint64_t)pages->now[i]))
      self->hot[i].patience = 0;
  cool(first);
  protect(lost.start, lost.size, PROT_NONE);
  arena->size = size;
}

void __fep_scan_pages(void) {
  for (size_t i = 0; i < pages->count; i++)
    pages->written[i] = __fep_compare_page(pages->now[i], pages->first[i]);
  self->has_scan = true;
}

void __fep_forget_scan(void) { self->has_scan = false; }

// Returns whether the page differed.
static bool restore_first(size_t index) {
  if (!self->has_scan)
    return __fep_restore_page(pages->now[index], pages->first[index]);
  for (uint64_t lines = pages->written[index]; lines; lines &= lines - 1) {
    const size_t word = fep_first_word_of(lines);
    __builtin_memcpy_inline(&(*pages->now[index])[word],
                            &pages->first[index][word], FEP_LINE_SIZE);
  }
  return pages->written[index];
}

// Only a page that no snapshot has a copy of can cool.
void __fep_restore(const struct fep_snapshot *snapshot) {
  const size_t first = snapshot->count;
  for (size_t i = 0; i < first; i++)
    if (__fep_restore_page(pages->now[i], snapshot->copies[i]))
      self->hot[i].patience = self->hot[i].full_patience;
  bool has_idle = false;
  for (size_t i = first; i < pages->count; i++) {
    struct hot_page *page = &self->hot[i];
    page->patience =
        restore_first(i) ? page->full_patience : page->patience - 1;
    has_idle |= page->patience == 0;
  }
  self->has_scan = false;
  if (has_idle)
    cool(first);
  for (int i = 0; i < FEP_ARENA_COUNT; i++)
    if (self->regions[i].range.size != snapshot->arena_sizes[i])
      shrink(&self->regions[i].range, snapshot->arena_sizes[i], first);
  self->hot_after_restore = pages->count;
  self->last_heated = (struct fep_range){0};
}

void __fep_set_landmark(void) {
  for (size_t i = 0; i < pages->count; i++)
    copy_page(pages->landmark[i], pages->now[i]);
  self->has_landmark = true;
  compare_first_with_landmark();
}

void __fep_drop_landmark(void) { self->has_landmark = false; }

const struct fep_hot_pages *__fep_hot_pages(void) { return pages; }

struct fep_range __fep_stack_below(const struct fep_frame *frame) {
  const uint64_t top = (uint64_t)frame;
  return (struct fep_range){self->stack.start, fep_holds(self->stack, top)
                                                   ? top - self->stack.start
                                                   : 0};
}
