#include "runtime/snapshot/shortcuts/differences.h"

#include "runtime/snapshot/kernel/kernel.h"

struct fep_difference
__fep_find_difference(const struct fep_snapshot *snapshot) {
  const struct fep_hot_pages *pages = __fep_hot_pages();
  for (size_t i = 0; i < pages->count; i++) {
    const uint64_t *page = *pages->now[i];
    const uint64_t *copy =
        i < snapshot->count ? snapshot->copies[i] : pages->first[i];
    const uint64_t lines = __fep_compare_page(page, copy);
    if (!lines)
      continue;
    size_t word = fep_first_word_of(lines);
    while (page[word] == copy[word])
      word++;
    return (struct fep_difference){&page[word], copy[word]};
  }
  return (struct fep_difference){0};
}

static struct fep_range dead_stack(const struct fep_frame *frame) {
  return fep_kernel->has_masked_signals ? (struct fep_range){0}
                                        : __fep_stack_below(frame);
}

// The lines of a page that lie wholly in `range`.
static uint64_t lines_within(struct fep_range range, const uint64_t *words) {
  const uint64_t page = (uint64_t)words;
  const uint64_t end = range.start + range.size;
  if (end <= page || range.start >= page + FEP_PAGE_SIZE)
    return 0;
  const uint64_t first = range.start > page ? range.start - page : 0;
  const uint64_t last = end - page < FEP_PAGE_SIZE ? end - page : FEP_PAGE_SIZE;
  return fep_lines_below(last) & ~fep_lines_below(first + FEP_LINE_SIZE - 1);
}

// The mixing function of SplitMix64.
static uint64_t weight_of(uint64_t place) {
  place *= 0x9e3779b97f4a7c15;
  place = (place ^ place >> 30) * 0xbf58476d1ce4e5b9;
  place = (place ^ place >> 27) * 0x94d049bb133111eb;
  return place ^ place >> 31;
}

// The sum of each word's change times a weight of its own.
fep_digest __fep_digest_memory(const struct fep_frame *frame) {
  const struct fep_hot_pages *pages = __fep_hot_pages();
  const struct fep_range dead = dead_stack(frame);
  fep_digest sum = (fep_digest)weight_of(1) * (uint64_t)frame;
  for (int i = 0; i < FEP_ARENA_COUNT; i++)
    sum += (fep_digest)weight_of(2 + i) * __fep_arena(i).size;
  for (size_t i = 0; i < pages->count; i++) {
    const uint64_t *page = *pages->now[i], *copy = pages->first[i];
    if (!pages->written[i])
      continue;
    for (uint64_t lines = pages->written[i] & ~lines_within(dead, page); lines;
         lines &= lines - 1) {
      const size_t first = fep_first_word_of(lines);
      for (size_t w = first; w < first + FEP_LINE_WORDS; w++)
        if (page[w] != copy[w] && !fep_holds(dead, (uint64_t)&page[w]))
          sum +=
              (fep_digest)weight_of((uint64_t)&page[w]) * (page[w] - copy[w]);
    }
  }
  return sum;
}

static bool differs_outside(const uint64_t *line, const uint64_t *copy,
                            struct fep_range dead, struct fep_range ignored) {
  for (size_t w = 0; w < FEP_LINE_WORDS; w++)
    if (!fep_holds(dead, (uint64_t)&line[w]))
      for (uint64_t bits = line[w] ^ copy[w], at = (uint64_t)&line[w]; bits;
           bits >>= 8, at++)
        if (bits & 0xff && !fep_holds(ignored, at))
          return true;
  return false;
}

bool __fep_find_changes(const struct fep_frame *frame, struct fep_range ignored,
                        struct fep_changes *changes) {
  const struct fep_hot_pages *pages = __fep_hot_pages();
  const struct fep_range dead = dead_stack(frame);
  changes->count = 0;
  for (size_t i = 0; i < pages->count; i++) {
    const uint64_t *page = *pages->now[i], *copy = pages->landmark[i];
    uint64_t lines = pages->is_first_as_landmark[i]
                         ? pages->written[i]
                         : __fep_compare_page(page, copy);
    if (!lines)
      continue;
    lines &= ~lines_within(dead, page) & ~lines_within(ignored, page);
    uint64_t changed = 0;
    for (; lines; lines &= lines - 1) {
      const size_t first = fep_first_word_of(lines);
      if (differs_outside(page + first, copy + first, dead, ignored))
        changed |= lines & -lines;
    }
    if (!changed)
      continue;
    if (changes->count == FEP_MAX_CHANGED_PAGES)
      return false;
    changes->pages[changes->count++] =
        (struct fep_lines){(uint64_t)page, changed};
  }
  return true;
}
