#include "runtime/snapshot/processor/pages.h"

typedef long long block __attribute__((vector_size(32), may_alias));

// Both count blocks. A stripe is compared in one go.
enum { STRIPE = 8, LINE = 2 };

#define WIDE __attribute__((target("avx2")))

WIDE static bool is_same(const block *a, const block *b, size_t count) {
  block difference = {0};
  for (size_t i = 0; i < count; i++)
    difference |= a[i] ^ b[i];
  return __builtin_ia32_ptestz256(difference, difference);
}

// Most of a page that was written is still the same, and reading is cheaper.
WIDE bool __fep_restore_page(void *page, const void *copy) {
  block *to = page;
  const block *from = copy;
  bool differs = false;
  for (size_t i = 0; i < FEP_PAGE_SIZE / sizeof *to; i += STRIPE) {
    if (is_same(to + i, from + i, STRIPE))
      continue;
    for (size_t j = i; j < i + STRIPE; j++)
      to[j] = from[j];
    differs = true;
  }
  return differs;
}

WIDE uint64_t __fep_compare_page(const void *page, const void *copy) {
  const block *a = page, *b = copy;
  uint64_t lines = 0;
  for (size_t i = 0; i < FEP_PAGE_SIZE / sizeof *a; i += STRIPE)
    if (!is_same(a + i, b + i, STRIPE))
      for (size_t j = i; j < i + STRIPE; j += LINE)
        lines |= (uint64_t)!is_same(a + j, b + j, LINE) << j / LINE;
  return lines;
}
