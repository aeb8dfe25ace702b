// Works out what the original and each row would do at a site, and changes
// nothing until told to.
//
// The original's nodes are evaluated once. A row then costs only the nodes
// between the one it replaces and the root, and stops at the first whose value
// is the original's. Reads are checked, so a wild address is a result too.

#ifndef FEP_RUNTIME_EVALUATE_H
#define FEP_RUNTIME_EVALUATE_H

#include "runtime/arithmetic.h"

// All that the rest of the run can see of a site. Equal effects behave alike.
struct fep_effect {
  uint64_t result;  // As much of it as the program uses.
  uint64_t address; // Of the object that is changed, or 0.
  uint64_t stored;
  uint32_t choice; // What `visit` returns.
  uint16_t stored_type;
  uint16_t signal; // The process dies by this.
};

static inline bool fep_same_effect(const struct fep_effect *a,
                                   const struct fep_effect *b) {
  return a->result == b->result && a->address == b->address &&
         a->stored == b->stored && a->choice == b->choice &&
         a->stored_type == b->stored_type && a->signal == b->signal;
}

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
  // From an engine that knows all of memory: PROT_READ and PROT_WRITE.
  int (*protection_of)(uint64_t address);
};

enum { FEP_CHECKED_PAGES = 4 };

struct fep_evaluation {
  const struct fep_unit *unit;
  const struct fep_site *site;
  uint64_t *operands;
  const struct fep_known_memory *known;
  struct fep_reading *readings; // Room for one a node.
  // The rest is set by __fep_evaluate_original.
  const struct fep_tree_node *nodes;
  struct fep_effect original;
  uint64_t readable[FEP_CHECKED_PAGES], writable;
};

void __fep_evaluate_original(struct fep_evaluation *e);

// Whether `row` parts from the original; if so, `effect` says how.
bool __fep_evaluate_row(struct fep_evaluation *e, const struct fep_row *row,
                        struct fep_effect *effect);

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

static inline const struct fep_row *fep_rows(const struct fep_unit *unit) {
  return fep_table(unit, unit->tables->rows);
}

#endif
