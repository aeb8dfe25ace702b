// Works out what the original and each variant would do at a site, and changes
// nothing until told to.
//
// The original's nodes are evaluated once. A variant then costs only the nodes
// between the one that it replaces and the root, and stops at the first node
// whose value is the original's. Each read is checked, so a wild address gives
// an effect that has a signal, and no crash.

#ifndef FEP_RUNTIME_EVALUATE_H
#define FEP_RUNTIME_EVALUATE_H

#include "runtime/arithmetic.h"

// An *effect* is all that the rest of the run can see of one visit of a site.
// Variants with equal effects behave alike.
struct fep_effect {
  uint64_t result;  // As much as the program uses of the value.
  uint64_t address; // Of the object that is changed, or 0.
  uint64_t stored;
  uint32_t choice; // What `visit` returns.
  uint8_t stored_type;
  uint8_t raised;  // The floating-point flags that it sets, or that trap.
  uint16_t signal; // The signal that the site raises, or 0.
};

static inline bool fep_same_effect(const struct fep_effect *a,
                                   const struct fep_effect *b) {
  return a->result == b->result && a->address == b->address &&
         a->stored == b->stored && a->choice == b->choice &&
         a->stored_type == b->stored_type && a->raised == b->raised &&
         a->signal == b->signal;
}

// Members of packed structures need not be aligned.
union __attribute__((packed, may_alias)) fep_object {
  uint8_t u8;
  uint16_t u16;
  uint32_t u32;
  uint64_t u64;
};

static inline struct fep_value fep_load(uint64_t address, uint8_t type) {
  const union fep_object *object = (const union fep_object *)address;
  if (type == FEP_I32)
    return fep_integer(type, object->u32);
  switch (fep_size_of(type)) {
  case 1:
    return fep_integer(type, object->u8);
  case 2:
    return fep_integer(type, object->u16);
  case 4:
    return type == FEP_F32 ? fep_widen(object->u32)
                           : fep_integer(type, object->u32);
  default:
    return (struct fep_value){.bits = object->u64, .type = type};
  }
}

static inline void fep_store(uint64_t address, struct fep_value value) {
  volatile union fep_object *object = (volatile union fep_object *)address;
  if (value.type == FEP_F32)
    object->u32 = fep_narrow(value);
  else if (fep_size_of(value.type) == 1)
    object->u8 = (uint8_t)value.bits;
  else if (fep_size_of(value.type) == 2)
    object->u16 = (uint16_t)value.bits;
  else if (fep_size_of(value.type) == 4)
    object->u32 = (uint32_t)value.bits;
  else
    object->u64 = value.bits;
}

static inline bool fep_is_store(const struct fep_node *node) {
  return node->op == FEP_STORE || node->op == FEP_POST_STORE;
}

// As much of `value` as the program uses at `site`.
static inline uint64_t fep_result_at(const struct fep_site *site,
                                     struct fep_value value) {
  if (site->use == FEP_TRUTH)
    return fep_truth(value);
  return site->use == FEP_VALUE ? fep_convert(value, (uint8_t)site->type).bits
                                : 0;
}

// What an operator's node makes of its inputs.
struct fep_value __fep_compute(const struct fep_node *node, struct fep_value a,
                               struct fep_value b, struct fep_value c);

// A node's value, and where it was read from.
struct fep_reading {
  struct fep_value value;
  uint64_t address;
};

struct fep_range {
  uint64_t start, size;
};

static inline bool fep_holds(struct fep_range range, uint64_t address) {
  return address - range.start < range.size;
}

// Memory that is sure to be there, so that the kernel need not be asked. An
// engine that cannot vouch for any leaves this empty.
struct fep_known_memory {
  struct fep_range constants, variables;
  uint64_t stack_top;
  uint64_t heap_start;
  const uint64_t *heap_end;
  // Set by an engine that knows all of memory. It returns PROT_READ and
  // PROT_WRITE.
  int (*protection_of)(uint64_t address);
};

enum { FEP_CHECKED_PAGES = 4 };

// One visit of a site.
struct fep_evaluation {
  const struct fep_unit *unit;
  const struct fep_site *site;
  uint64_t *operands;
  const struct fep_known_memory *known;
  struct fep_reading *readings; // One for each node.
  uint32_t float_status;        // The program's.
  // Whether floating-point flags are part of an effect. If not, an evaluation
  // leaves some of its own, and the caller restores the status.
  bool watches_flags;
  // The rest is set by __fep_evaluate_original.
  const struct fep_tree_node *nodes;
  struct fep_effect original;
  bool is_exact; // See exact_floats.h. `readings` are then not kept.
  // Pages that this visit has already found readable, and writable.
  uint64_t readable[FEP_CHECKED_PAGES], writable;
};

void __fep_evaluate_original(struct fep_evaluation *e);

// Whether `variant` parts from the original; if so, `effect` says how.
bool __fep_evaluate_variant(struct fep_evaluation *e,
                            const struct fep_variant *variant,
                            struct fep_effect *effect);

// Two steps of an evaluation, for exact_floats.c. A node's inputs are in
// `e->readings`. `value` is the value of `root`, and `change` is the node that
// a variant put in, if any.
struct fep_reading __fep_evaluate_node(struct fep_evaluation *e,
                                       const struct fep_node *node);
struct fep_effect __fep_effect_of(struct fep_evaluation *e,
                                  const struct fep_node *root,
                                  struct fep_value value,
                                  const struct fep_node *change);

// Makes `effect` happen. Returns what `visit` should.
uint32_t __fep_apply(const struct fep_evaluation *e,
                     const struct fep_effect *effect);

static inline const void *fep_table(const struct fep_unit *unit,
                                    uint32_t offset) {
  return (const char *)unit->tables + offset;
}

static inline const struct fep_site *fep_sites(const struct fep_unit *unit) {
  return fep_table(unit, unit->tables->sites);
}

static inline const struct fep_tree_node *
fep_nodes(const struct fep_unit *unit) {
  return fep_table(unit, unit->tables->nodes);
}

static inline const struct fep_variant *
fep_variants(const struct fep_unit *unit) {
  return fep_table(unit, unit->tables->variants);
}

#endif
