// Mutants that have behaved alike so far, and how they part at a site.

#ifndef FEP_RUNTIME_GROUP_H
#define FEP_RUNTIME_GROUP_H

#include "contract/protocol.h"
#include "runtime/evaluate.h"
#include <stddef.h>

struct fep_group {
  uint32_t *entries; // Sorted by number.
  size_t count;
  size_t live; // Mutants that have not parted. Each has at most one variant a
               // site.
};

// A variant that parts from the original at the site in hand.
struct fep_departure {
  struct fep_effect effect;
  uint32_t entry;
  struct fep_departure *next_member;
  // One departure of each effect leads the others.
  struct fep_departure *members, *next_leader, *next_in_bucket;
};

static inline const struct fep_variant *
fep_variant_of(const struct fep_unit *unit, uint32_t entry) {
  return &fep_variants(
      unit)[(entry & FEP_VARIANT_NUMBER) - unit->first_variant];
}

// The index of the first entry whose number is at least `variant`.
static inline size_t fep_find_entry(const struct fep_group *group,
                                    uint64_t variant) {
  size_t low = 0, high = group->count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if ((group->entries[middle] & FEP_VARIANT_NUMBER) < variant)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Opens the gates of `unit` that lead to the variants of `group`.
void __fep_open_gates(const struct fep_group *group,
                      const struct fep_unit *unit, uint8_t epoch);

// Lists those of `entries` that part from the original, and counts them.
size_t __fep_find_departures(struct fep_evaluation *e, const uint32_t *entries,
                             size_t count, struct fep_departure *departures);

// Whether `departures` are all of `group`, with one effect.
static inline bool fep_stays_whole(const struct fep_group *group,
                                   const struct fep_departure *departures,
                                   size_t count) {
  for (size_t i = 1; count == group->live && i < count; i++)
    if (!fep_same_effect(&departures[i].effect, &departures->effect))
      return false;
  return count == group->live;
}

// Takes the mutants of `departures` out of `group`, with all their variants,
// and sorts them by effect. Returns the first leader.
struct fep_departure *__fep_part(struct fep_group *group, const uint32_t *twins,
                                 struct fep_departure *departures,
                                 size_t count);

// The group of the mutants that `leader` leads, listed in `room`.
struct fep_group __fep_form_group(const struct fep_departure *leader,
                                  const uint32_t *twins, uint32_t *room);

#endif
