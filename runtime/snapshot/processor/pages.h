// Compares and restores whole pages with vector instructions.
//
// A *line* is 64 bytes of a page. A page has 64 lines, so a set of its lines is
// one word, in which bit N stands for line N.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_PAGES_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_PAGES_H

#include "runtime/machine.h"
#include <stddef.h>

typedef uint64_t fep_page[FEP_PAGE_SIZE / sizeof(uint64_t)];

enum {
  FEP_LINE_SIZE = FEP_PAGE_SIZE / 64,
  FEP_LINE_WORDS = FEP_LINE_SIZE / sizeof(uint64_t),
};

// The lines that lie wholly below the byte at `offset`.
static inline uint64_t fep_lines_below(uint64_t offset) {
  return offset < FEP_PAGE_SIZE ? (1UL << offset / FEP_LINE_SIZE) - 1
                                : UINT64_MAX;
}

// The index in a `fep_page` at which the lowest of `lines` starts.
static inline size_t fep_first_word_of(uint64_t lines) {
  return (size_t)__builtin_ctzl(lines) * FEP_LINE_WORDS;
}

// Returns the lines that differ.
uint64_t __fep_compare_page(const void *page, const void *copy);

// Makes `page` equal to `copy`. Returns whether it differed.
bool __fep_restore_page(void *page, const void *copy);

#endif
