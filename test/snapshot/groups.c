// Mutants part from a group by their effects, take all their variants along, and
// open just their own latches. Seeded groups split again and again, and each
// result is held against a model that keeps a set of mutants as a bit mask.
//
// RUN: %clang -O1 -I %checkout %s %checkout/runtime/group.c -o %t
// RUN: %t

#include "runtime/group.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Site 0 is the function's. The session numbers other units' variants first.
enum { MUTANTS = 64, SITES = 5, VARIANTS = MUTANTS * SITES, FIRST = 7 };

static struct {
  struct fep_tables head;
  struct fep_site sites[SITES];
  struct fep_variant variants[VARIANTS];
} tables = {.head = {.sites = offsetof(typeof(tables), sites),
                     .variants = offsetof(typeof(tables), variants)}};
static uint8_t latches[SITES];
static const struct fep_unit unit = {
    .tables = &tables.head, .latches = latches, .first_variant = FIRST};

// By the variant's index in the unit.
static int mutant_of[VARIANTS];
static uint32_t entry_of[VARIANTS];
static uint32_t siblings[FIRST + VARIANTS];
// What each mutant does at the current visit. 0 is the original's effect.
static int effect_of[MUTANTS];
static long groups_formed, groups_kept_whole;

// Effects differ in one field, and many share a bucket of the hash table.
bool __fep_evaluate_variant(struct fep_evaluation *e,
                            const struct fep_variant *variant,
                            struct fep_effect *effect) {
  const int number = effect_of[mutant_of[variant - tables.variants]];
  const int field = number % 7, value = 1 + number / 7;
  *effect = (struct fep_effect){
      value * (field == 0), value * (field == 1), value * (field == 2),
      value * (field == 3), value * (field == 4), value * (field == 5),
      value * (field == 6)};
  return number != 0;
}

// Each mutant has a variant at one site, and some have variants at others too.
static void make_unit(void) {
  uint32_t count = 0;
  int home[MUTANTS];
  for (int m = 0; m < MUTANTS; m++)
    home[m] = 1 + lrand48() % (SITES - 1);
  for (int site = 1; site < SITES; site++)
    for (int m = 0; m < MUTANTS; m++)
      if (home[m] == site || lrand48() % 6 == 0) {
        tables.variants[count].site = site;
        mutant_of[count++] = m;
      }
  tables.head.variant_count = count;
  for (uint32_t v = 0; v < count; v++) {
    uint32_t next = (v + 1) % count;
    while (mutant_of[next] != mutant_of[v])
      next = (next + 1) % count;
    siblings[FIRST + v] = FIRST + next;
    entry_of[v] = (FIRST + v) | (next != v ? FEP_VARIANT_HAS_SIBLINGS : 0);
  }
}

// `group` has all the variants of `listed`, in order. Only `live` have not parted.
static void check(const struct fep_group *group, uint64_t listed, uint64_t live) {
  size_t count = 0;
  bool is_open[SITES] = {live != 0};
  for (uint32_t v = 0; v < tables.head.variant_count; v++) {
    assert(fep_find_entry(group, FIRST + v) == count);
    if (listed >> mutant_of[v] & 1) {
      const uint32_t flag = live >> mutant_of[v] & 1 ? 0 : FEP_VARIANT_PARTED;
      assert(group->entries[count++] == (entry_of[v] | flag));
      is_open[tables.variants[v].site] |= !flag;
    }
  }
  assert(group->count == count && group->live == __builtin_popcountl(live));
  memset(latches, 0, sizeof latches);
  __fep_open_latches(group, &unit, 9);
  for (int site = 0; site < SITES; site++)
    assert(latches[site] == 9 * is_open[site]);
}

static void run(struct fep_group group, uint64_t listed, int depth);

// Returns the mutants that stay.
static uint64_t visit(struct fep_group *group, uint64_t listed, uint64_t live,
                      int depth) {
  const uint32_t site = 1 + lrand48() % (SITES - 1);
  const int effect_count = 2 << lrand48() % 6;
  for (int m = 0; m < MUTANTS; m++)
    effect_of[m] = lrand48() % effect_count;
  uint32_t entries[MUTANTS];
  size_t count = 0;
  uint64_t by_effect[MUTANTS] = {0}, parting = 0;
  for (size_t i = 0; i < group->count; i++) {
    const uint32_t v = (group->entries[i] & FEP_VARIANT_NUMBER) - FIRST;
    if (tables.variants[v].site != site)
      continue;
    entries[count++] = group->entries[i];
    const int effect = effect_of[mutant_of[v]];
    if (effect) {
      by_effect[effect] |= live & 1UL << mutant_of[v];
      parting |= by_effect[effect];
    }
  }

  struct fep_departure departures[MUTANTS];
  count = __fep_find_departures(&(struct fep_evaluation){&unit}, entries, count,
                                departures);
  assert(count == __builtin_popcountl(parting));
  if (count == 0)
    return live;
  bool is_whole = false;
  for (int i = 0; i < MUTANTS; i++)
    is_whole |= by_effect[i] == live;
  assert(fep_stays_whole(group, departures, count) == is_whole);
  groups_kept_whole += is_whole && count > 1;

  const struct fep_departure *leader = __fep_part(group, siblings, departures, count);
  check(group, listed, live & ~parting);
  uint64_t formed = 0;
  for (; leader; leader = leader->next_leader, groups_formed++) {
    const int mutant = mutant_of[(leader->entry & FEP_VARIANT_NUMBER) - FIRST];
    const uint64_t *members = by_effect;
    while (!(*members >> mutant & 1))
      members++;
    assert(!(formed & *members));
    formed |= *members;
    uint32_t room[VARIANTS];
    run(__fep_form_group(leader, siblings, room), *members, depth + 1);
  }
  assert(formed == parting);
  return live & ~parting;
}

static void run(struct fep_group group, uint64_t listed, int depth) {
  check(&group, listed, listed);
  uint64_t live = listed;
  for (int i = 0; depth < 3 && live && i < 6; i++)
    live = visit(&group, listed, live, depth);
}

int main(void) {
  srand48(1);
  for (int i = 0; i < 200; i++) {
    make_unit();
    uint32_t entries[VARIANTS];
    memcpy(entries, entry_of, sizeof entries);
    run((struct fep_group){entries, tables.head.variant_count, MUTANTS}, -1, 0);
  }
  assert(groups_formed > 10000 && groups_kept_whole > 10);
}
