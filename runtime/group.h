// A group is a set of mutants that have behaved alike so far, and so share one
// run. These functions divide a group where some of its mutants part. Both the
// snapshot engine and the fork engine use them.
//
// A group lists its variants as *entries*: a variant's number with the flags of
// contract/protocol.h. `siblings` is the session's table, which leads from each
// variant to the next variant of the same mutant.

#ifndef FEP_RUNTIME_GROUP_H
#define FEP_RUNTIME_GROUP_H

#include "contract/protocol.h"
#include "runtime/evaluate.h"
#include <stddef.h>

struct fep_group {
  uint32_t *entries; // Sorted by number.
  size_t count;
  // How many of its mutants have not parted. A mutant has at most one variant
  // at each site.
  size_t live;
};

// A variant that parts from the original at the current site.
struct fep_departure {
  struct fep_effect effect;
  uint32_t entry;
  struct fep_departure *next_member;
  // One departure of each effect is the *leader*, and only a leader has these
  // three. Its `members` include itself.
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

// Opens the latches of `unit` that lead to the variants of `group` that have
// not parted.
void __fep_open_latches(const struct fep_group *group,
                        const struct fep_unit *unit, uint8_t epoch);

// Lists in `departures` the `entries` that part from the original, and returns
// their number.
size_t __fep_find_departures(struct fep_evaluation *e, const uint32_t *entries,
                             size_t count, struct fep_departure *departures);

// Whether all of `group` departs with one effect, so that it need not split.
static inline bool fep_stays_whole(const struct fep_group *group,
                                   const struct fep_departure *departures,
                                   size_t count) {
  for (size_t i = 1; count == group->live && i < count; i++)
    if (!fep_same_effect(&departures[i].effect, &departures->effect))
      return false;
  return count == group->live;
}

// Marks all variants of the mutant of `entry` as parted in `group`.
void __fep_remove_mutant(struct fep_group *group, const uint32_t *siblings,
                         uint32_t entry);

// Marks all variants of the mutants of `departures` as parted in `group`. Links
// the departures into one list for each effect, and returns the first leader.
struct fep_departure *__fep_part(struct fep_group *group,
                                 const uint32_t *siblings,
                                 struct fep_departure *departures,
                                 size_t count);

// Returns the group of the mutants that `leader` leads. Its entries are written
// to `room`.
struct fep_group __fep_form_group(const struct fep_departure *leader,
                                  const uint32_t *siblings, uint32_t *room);

#endif
