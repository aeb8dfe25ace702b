#include "runtime/group.h"

void __fep_open_latches(const struct fep_group *group,
                        const struct fep_unit *unit, uint8_t epoch) {
  const size_t end =
      fep_find_entry(group, unit->first_variant + unit->tables->variant_count);
  for (size_t i = fep_find_entry(group, unit->first_variant); i < end; i++) {
    if (group->entries[i] & FEP_VARIANT_PARTED)
      continue;
    const uint32_t site = fep_variant_of(unit, group->entries[i])->site;
    unit->latches[site] = epoch;
    unit->latches[fep_sites(unit)[site].function] = epoch;
  }
}

size_t __fep_find_departures(struct fep_evaluation *e, const uint32_t *entries,
                             size_t count, struct fep_departure *departures) {
  struct fep_departure *next = departures;
  for (size_t i = 0; i < count; i++)
    if (!(entries[i] & FEP_VARIANT_PARTED) &&
        __fep_evaluate_variant(e, fep_variant_of(e->unit, entries[i]),
                               &next->effect))
      next++->entry = entries[i];
  return next - departures;
}

static uint32_t sibling_of(const uint32_t *siblings, uint32_t entry) {
  return entry & FEP_VARIANT_HAS_SIBLINGS
             ? siblings[entry & FEP_VARIANT_NUMBER] | FEP_VARIANT_HAS_SIBLINGS
             : entry;
}

void __fep_remove_mutant(struct fep_group *group, const uint32_t *siblings,
                         uint32_t entry) {
  uint32_t sibling = entry;
  do {
    group->entries[fep_find_entry(group, sibling & FEP_VARIANT_NUMBER)] |=
        FEP_VARIANT_PARTED;
    sibling = sibling_of(siblings, sibling);
  } while (sibling != entry);
  group->live--;
}

enum { BUCKET_BITS = 6 };

static size_t bucket_of(const struct fep_effect *effect) {
  const uint64_t golden = 0x9e3779b97f4a7c15;
  const uint64_t mixed = (effect->result + effect->choice) * golden +
                         (effect->address << 24) + effect->stored;
  return mixed * golden >> (64 - BUCKET_BITS);
}

struct fep_departure *__fep_part(struct fep_group *group,
                                 const uint32_t *siblings,
                                 struct fep_departure *departures,
                                 size_t count) {
  struct fep_departure *buckets[1 << BUCKET_BITS];
  uint64_t filled = 0;
  struct fep_departure *leaders = NULL;
  // From the last, so that each list ends up in the order of its variants.
  for (struct fep_departure *each = departures + count; each-- > departures;) {
    __fep_remove_mutant(group, siblings, each->entry);
    const size_t bucket = bucket_of(&each->effect);
    struct fep_departure *first = filled >> bucket & 1 ? buckets[bucket] : NULL;
    struct fep_departure *leader = first;
    while (leader && !fep_same_effect(&leader->effect, &each->effect))
      leader = leader->next_in_bucket;
    if (!leader) {
      each->members = NULL;
      each->next_leader = leaders;
      each->next_in_bucket = first;
      leader = leaders = buckets[bucket] = each;
      filled |= 1UL << bucket;
    }
    each->next_member = leader->members;
    leader->members = each;
  }
  return leaders;
}

// The variants at the site come sorted, and siblings are few, so insertion is
// enough.
struct fep_group __fep_form_group(const struct fep_departure *leader,
                                  const uint32_t *siblings, uint32_t *room) {
  size_t count = 0, mutants = 0;
  for (const struct fep_departure *member = leader->members; member;
       member = member->next_member, mutants++) {
    uint32_t sibling = member->entry;
    do {
      size_t at = count++;
      for (; at && (room[at - 1] & FEP_VARIANT_NUMBER) >
                       (sibling & FEP_VARIANT_NUMBER);
           at--)
        room[at] = room[at - 1];
      room[at] = sibling;
      sibling = sibling_of(siblings, sibling);
    } while (sibling != member->entry);
  }
  return (struct fep_group){room, count, mutants};
}
