#include "runtime/snapshot/shortcuts/scouts_reads.h"

#include "runtime/snapshot/shortcuts/libc.h"
#include <sys/mman.h>

enum { MAX_COMPARISONS = 4096, MAX_COMPARED = 48, PAGE_LINES = 64 };

// A comparison of some bytes of a watched page with the bytes in `other`.
struct comparison {
  uint16_t offset;
  uint8_t size;
  bool differs;
  uint16_t next; // The next one that starts in this line, from 1.
  uint8_t other[MAX_COMPARED];
};

struct watched_page {
  uint64_t address;
  uint64_t used;      // A bit for each line. A write is a use too.
  unsigned allowance; // Of faults. At 0, the page stays open.
  bool is_open;
  uint16_t first_comparison[PAGE_LINES];
  uint8_t copy[FEP_PAGE_SIZE]; // Up to date while it is closed.
};

struct reads {
  bool is_watching, is_tracing;
  size_t page_count, comparison_count;
  struct watched_page pages[FEP_MAX_WATCHED_PAGES];
  struct comparison comparisons[MAX_COMPARISONS];
};

FEP_STATE(FEP_SCOUTS_READS_AREA, struct reads);

static void set_open(struct watched_page *page, bool is_open) {
  if (page->is_open == is_open)
    return;
  if (!is_open)
    fep_copy(page->copy, (void *)page->address, FEP_PAGE_SIZE);
  if (FEP_SYSCALL(mprotect, page->address, FEP_PAGE_SIZE,
                  is_open ? PROT_READ | PROT_WRITE : PROT_NONE) != 0)
    __fep_abandon(FEP_NO_ROOM);
  page->is_open = is_open;
}

void __fep_watch_pages(const uint64_t *pages, size_t count,
                       unsigned allowance) {
  for (size_t i = 0; i < count; i++)
    __fep_heat(pages[i]);
  self->page_count = count;
  self->comparison_count = 0;
  self->is_watching = true;
  self->is_tracing = false;
  for (size_t i = 0; i < count; i++) {
    struct watched_page *page = &self->pages[i];
    fep_zero(page, offsetof(struct watched_page, copy));
    page->address = pages[i];
    page->allowance = allowance;
    page->is_open = true;
    set_open(page, false);
  }
}

void __fep_stop_watching(void) {
  self->is_watching = false;
  for (size_t i = 0; i < self->page_count; i++)
    set_open(&self->pages[i], true);
}

static struct watched_page *page_of(uint64_t address) {
  for (size_t i = 0; i < self->page_count; i++)
    if (address - self->pages[i].address < FEP_PAGE_SIZE)
      return &self->pages[i];
  return NULL;
}

static uint64_t lines_of(uint64_t address, size_t size) {
  const uint64_t offset = address % FEP_PAGE_SIZE;
  return fep_lines_below(offset + size + FEP_LINE_SIZE - 1) &
         ~fep_lines_below(offset);
}

bool __fep_note_use(uint64_t address, void *context) {
  struct watched_page *page = self->is_watching ? page_of(address) : NULL;
  if (!page || page->is_open)
    return false;
  const uint64_t line = lines_of(address, 1);
  page->used |= __fep_is_narrow_access(context, address)
                    ? line << 1 | line | line >> 1
                    : UINT64_MAX;
  set_open(page, true);
  page->allowance = page->used == UINT64_MAX ? 0 : page->allowance - 1;
  if (page->allowance)
    __fep_trace(context, self->is_tracing = true);
  return true;
}

bool __fep_end_use(void *context) {
  if (!self->is_watching || !self->is_tracing)
    return false;
  __fep_trace(context, self->is_tracing = false);
  for (size_t i = 0; i < self->page_count; i++)
    set_open(&self->pages[i], self->pages[i].allowance == 0);
  return true;
}

struct question {
  const uint8_t *a, *b;
  uint64_t limit;
  bool stops_at_zero;
  const void *callee;
  int answer;
};

// Copies the bytes of `other` that decide a comparison. Reading them counts as
// a use, as any read does. Returns their number, or 0 if they are too many.
static size_t read_deciding(const uint8_t *other, const struct question *asked,
                            uint8_t *copy) {
  for (size_t i = 0;
       i < MAX_COMPARED && __fep_protection_of((uint64_t)&other[i]); i++) {
    copy[i] = other[i];
    if (i + 1 == asked->limit || (asked->stops_at_zero && !copy[i]))
      return i + 1;
  }
  return 0;
}

static bool is_same(const uint8_t *a, const uint8_t *b, size_t size) {
  while (size && *a++ == *b++)
    size--;
  return size == 0;
}

// A comparison that is known already needs no second entry.
static void add_comparison(struct watched_page *page,
                           const struct comparison *made) {
  uint16_t *link = &page->first_comparison[made->offset / FEP_LINE_SIZE];
  for (; *link; link = &self->comparisons[*link - 1].next) {
    const struct comparison *known = &self->comparisons[*link - 1];
    if (known->offset == made->offset && known->size == made->size &&
        is_same(known->other, made->other, made->size))
      return;
  }
  fep_copy(&self->comparisons[self->comparison_count], made, sizeof *made);
  *link = ++self->comparison_count;
}

// Returns whether the bytes differ, and notes the comparison. Bytes in lines
// that the scout has used are not noted: the scout may have written them since
// the landmark, and no group that follows it has changed them. If such a byte
// differs, it alone decides the result.
static bool compare(struct watched_page *page, size_t offset,
                    const uint8_t *other, size_t size) {
  const bool differs = !is_same(page->copy + offset, other, size);
  struct comparison made = {.differs = differs};
  for (size_t i = 0; i < size; i++) {
    if (!(page->used & lines_of(offset + i, 1))) {
      if (made.size == 0)
        made.offset = offset + i;
      made.other[made.size++] = other[i];
    } else if (page->copy[offset + i] != other[i]) {
      return true;
    }
  }
  if (made.size)
    add_comparison(page, &made);
  return differs;
}

static void answer(void *argument) {
  struct question *asked = argument;
  struct watched_page *in_a = page_of((uint64_t)asked->a);
  struct watched_page *page = in_a ? in_a : page_of((uint64_t)asked->b);
  if (!page || asked->limit == 0 || self->comparison_count == MAX_COMPARISONS ||
      !__fep_is_string_function_of_libc(asked->callee))
    return;
  uint8_t other[MAX_COMPARED];
  const size_t size = read_deciding(in_a ? asked->b : asked->a, asked, other);
  const size_t offset = (uint64_t)(in_a ? asked->a : asked->b) - page->address;
  if (size && !page->is_open && offset + size <= FEP_PAGE_SIZE)
    asked->answer = compare(page, offset, other, size);
}

int __fep_compare(const void *a, const void *b, uint64_t limit,
                  uint32_t stops_at_zero, const void *callee) {
  int (*const function)(const void *, const void *, uint64_t) = callee;
  struct question asked = {a, b, limit, stops_at_zero, callee, -1};
  __fep_enter(answer, &asked);
  return asked.answer < 0 ? function(a, b, limit) : asked.answer;
}

static bool holds_still(const struct comparison *made,
                        struct fep_lines changed) {
  return !(lines_of(made->offset, made->size) & changed.lines) ||
         is_same((const uint8_t *)changed.page + made->offset, made->other,
                 made->size) != made->differs;
}

enum fep_notice __fep_notice_of(struct fep_lines changed) {
  const struct watched_page *page = page_of(changed.page);
  if (!page)
    return FEP_NOT_WATCHED;
  if (page->used & changed.lines)
    return FEP_NOTICED;
  // A comparison may reach into the next line.
  for (uint64_t lines = changed.lines | changed.lines >> 1; lines;
       lines &= lines - 1)
    for (uint16_t next = page->first_comparison[__builtin_ctzl(lines)]; next;
         next = self->comparisons[next - 1].next)
      if (!holds_still(&self->comparisons[next - 1], changed))
        return FEP_NOTICED;
  return page->allowance ? FEP_UNNOTICED : FEP_NOT_WATCHED;
}
