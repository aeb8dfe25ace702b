#include "runtime/snapshot/search/features.h"

#include "runtime/snapshot/core/units.h"
#include "runtime/snapshot/kernel/kernel.h"
#include "runtime/snapshot/search/notes.h"

enum kind { PROBE, STEPS, FAULT, GAP, INFECTION, DEVIATION };

enum {
  // Each mutant keeps this many inputs that infect it on different probes, and
  // each way to fail this many that show it.
  WAYS_TO_INFECT = 4,
  WAYS_TO_FAIL = 16,
  // An input logs this many comparisons of each site, and this many in all.
  COMPARISONS_PER_SITE = 12,
  MOST_COMPARISONS = 600,
  COMPARISON_SLOTS = 4096,
};

struct features {
  const struct fep_state *state;
  uint8_t known[FEP_FEATURES / 8];
  struct {
    uint8_t *bytes;
    size_t count;
  } probes[FEP_MAX_UNITS];
  size_t unit_count;
  uint64_t digest_of_probes; // Of the current input.

  // Hash tables for the comparisons of the current input.
  size_t comparison_count;
  uint8_t logged_at_site[COMPARISON_SLOTS];
  uint64_t logged[COMPARISON_SLOTS];
};

FEP_STATE(FEP_FEATURES_AREA, struct features);

void __fep_start_features(const struct fep_search *plan,
                          const struct fep_state *state) {
  self->state = state;
  fep_copy(self->known, plan->known_features, sizeof self->known);
}

static void show(enum kind kind, uint64_t place, uint64_t detail,
                 uint32_t entry) {
  const uint64_t feature =
      (fep_mix(fep_mix(kind, place), detail) >> 32) % FEP_FEATURES;
  const uint8_t bit = 1 << feature % 8;
  if (self->known[feature / 8] & bit)
    return;
  self->known[feature / 8] |= bit;
  __fep_note(FEP_NEW_FEATURE, entry, feature, 0);
}

// A small number stands for itself, and a larger one for its power of two.
static int64_t magnitude(int64_t number) {
  enum { EXACT = 4 };
  const uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
  const int64_t scale =
      size <= EXACT ? (int64_t)size : EXACT + 62 - __builtin_clzl(size);
  return number < 0 ? -scale : scale;
}

void __fep_record_probes(struct fep_unit *unit) {
  const size_t index = unit->index;
  if (!self->probes[index].bytes) {
    self->probes[index].count = unit->tables->probe_count;
    self->probes[index].bytes =
        __fep_allocate(unit->tables->probe_count + sizeof(uint64_t));
    self->unit_count = index < self->unit_count ? self->unit_count : index + 1;
  }
  unit->probes = self->probes[index].bytes;
  for (uint32_t i = 0; i < unit->tables->site_count; i++)
    unit->latches[fep_sites(unit)[i].function] = fep_clock->epoch;
}

// Also clears the probes. They are features only if the run `is_sound`.
static void take_probes(size_t unit, bool is_sound) {
  typedef uint64_t __attribute__((may_alias)) word;
  word *words = (word *)self->probes[unit].bytes;
  for (size_t at = 0; at * sizeof(word) < self->probes[unit].count; at++) {
    if (!words[at])
      continue;
    self->digest_of_probes = fep_mix(self->digest_of_probes + at, words[at]);
    for (word set = words[at]; set && is_sound; set &= set - 1)
      show(PROBE, unit, 64 * at + __builtin_ctzl(set), FEP_NO_INDEX);
    words[at] = 0;
  }
}

void __fep_note_recording(struct fep_ending ending) {
  self->digest_of_probes = 0;
  for (size_t unit = 0; unit < self->unit_count; unit++)
    take_probes(unit, ending.kind == FEP_EXITED);
  if (ending.kind == FEP_EXITED)
    show(STEPS, ending.value, magnitude(ending.steps), FEP_NO_INDEX);
  else if (ending.kind != FEP_UNSURE)
    show(FAULT, (uint64_t)ending.kind << 8 | ending.value,
         (self->digest_of_probes >> 32) % WAYS_TO_FAIL, FEP_NO_INDEX);
  if (!self->comparison_count)
    return;
  self->comparison_count = 0;
  fep_zero(self->logged_at_site, sizeof self->logged_at_site);
  fep_zero(self->logged, sizeof self->logged);
}

struct comparison {
  struct fep_value a, b; // Both have one type.
};

// Returns false unless the node at `index` compares two numbers.
static bool is_comparison(const struct fep_evaluation *e, uint32_t index,
                          struct comparison *found) {
  const struct fep_node *node = &e->nodes[index].node;
  if (node->op < FEP_LT || node->op > FEP_NE || e->is_exact)
    return false;
  const struct fep_value a = e->readings[node->a].value,
                         b = e->readings[node->b].value;
  const uint8_t type = fep_common_type(a.type, b.type);
  if (a.signal || b.signal || type == FEP_POINTER)
    return false;
  *found = (struct comparison){fep_convert(a, type), fep_convert(b, type)};
  return true;
}

static int64_t gap_of(struct comparison between) {
  enum { SIGN_AND_COARSE_EXPONENT = 54 };
  if (!fep_is_real(between.a.type))
    return magnitude((int64_t)(between.a.bits - between.b.bits));
  const struct fep_value gap = {.real = between.a.real - between.b.real};
  return (int64_t)gap.bits >> SIGN_AND_COARSE_EXPONENT;
}

void __fep_note_gaps(const struct fep_evaluation *e, uint32_t entry) {
  struct comparison found;
  for (uint32_t i = 0; i < e->site->node_count; i++)
    if (is_comparison(e, i, &found))
      show(GAP, e->unit->index << 32 | (e->site->first_node + i), gap_of(found),
           entry);
}

void __fep_note_infection(uint32_t entry, int64_t extra_steps) {
  const uint32_t variant = entry & FEP_VARIANT_NUMBER;
  show(INFECTION, variant, (self->digest_of_probes >> 32) % WAYS_TO_INFECT,
       entry);
  if (extra_steps)
    show(DEVIATION, variant, magnitude(extra_steps), entry);
}

static void log_comparison(uint64_t place, struct comparison found) {
  const uint64_t digest = fep_mix(fep_mix(0, found.a.bits), found.b.bits);
  uint64_t *slot = &self->logged[(digest >> 32) % COMPARISON_SLOTS];
  uint8_t *at_site =
      &self->logged_at_site[(fep_mix(0, place) >> 32) % COMPARISON_SLOTS];
  if (*slot == digest || *at_site == COMPARISONS_PER_SITE ||
      self->comparison_count == MOST_COMPARISONS)
    return;
  *slot = digest;
  ++*at_site;
  self->comparison_count++;
  __fep_note(fep_is_real(found.a.type) ? FEP_COMPARED_REALS
                                       : FEP_COMPARED_INTEGERS,
             FEP_NO_INDEX, found.a.bits, found.b.bits);
}

// No mutant runs in this pass, so the visit can stay on the program's stack.
static uint32_t visit_to_compare(struct fep_unit *unit, uint32_t index,
                                 uint64_t *operands) {
  const struct fep_site *site = &fep_sites(unit)[index];
  struct fep_reading readings[site->node_count + 1];
  const uint32_t status = fep_float_status();
  struct fep_evaluation e = {.unit = unit,
                             .site = site,
                             .operands = operands,
                             .known = &self->state->known,
                             .readings = readings,
                             .float_status = status,
                             .watches_flags = fep_float_traps(status)};
  __fep_evaluate_original(&e);
  struct comparison found;
  for (uint32_t i = 0; i < site->node_count; i++)
    if (is_comparison(&e, i, &found))
      log_comparison(unit->index << 32 | (site->first_node + i), found);
  fep_restore_float_status(status);
  return 0;
}

void __fep_log_comparisons(struct fep_unit *unit) {
  unit->visit = visit_to_compare;
  for (uint32_t i = 0; i < unit->tables->site_count; i++)
    unit->latches[i] = fep_clock->epoch;
}
