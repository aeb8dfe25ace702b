// What an instrumented object shares with the runtime. The front end writes the
// tables, the pass writes the unit, and the runtime reads both.
//
// A *site* is a place where mutants can part from the original, and a *variant*
// is one mutant at one site. A *value site* holds an expression as a tree of
// nodes, and each of its variants replaces one node. A *choice site* has no
// nodes, and each of its variants picks a compiled alternative.

#ifndef FEP_CONTRACT_ABI_H
#define FEP_CONTRACT_ABI_H

#include <stdint.h>

// The runtime's entry points. Their names carry a version, so a runtime never
// gets a layout that it does not know.
#define FEP_ATTACH "__fep_attach_1"
#define FEP_DETACH "__fep_detach_1"
// These announce test cases. runtime/cases.c defines the first two, and
// runtime/frameworks/cmocka.c the third.
#define FEP_CASE_BEGIN "__fep_case_begin_1"
#define FEP_CASE_END "__fep_case_end_1"
#define FEP_CMOCKA_RUN "__fep_cmocka_run_2"

// Integer types are in order of rank, signed before unsigned.
enum fep_type {
  FEP_BOOL,
  FEP_I8,
  FEP_U8,
  FEP_I16,
  FEP_U16,
  FEP_I32,
  FEP_U32,
  FEP_I64,
  FEP_U64,
  FEP_F32,
  FEP_F64,
  FEP_POINTER,
};

// What a node computes. Unless a comment says otherwise, a, b and c are the
// values of the node's inputs, and n is its field `n`.
enum fep_op {
  FEP_CONSTANT,       // The bits n.
  FEP_OPERAND,        // What compiled code passed as operand n.
  FEP_LOCAL,          // The variable that operand n points to.
  FEP_GLOBAL,         // The variable that the unit's global n points to.
  FEP_GLOBAL_ADDRESS, // The unit's global n itself.
  FEP_LOAD,           // The object at a + n.
  FEP_FIELD,          // The address a + n.
  FEP_CAST,
  FEP_PLUS,
  FEP_MINUS,
  FEP_NOT,
  FEP_COMPLEMENT,
  FEP_NUDGE,         // a + (int)n.
  FEP_MINUS_ON_SIGN, // -a if its fep_sign is in n, and otherwise +a.
  FEP_TRAP_ON_SIGN,  // a, unless its fep_sign is in n.
  FEP_TRAP_ON_VALUE, // a, unless its bits are n.
  FEP_TREE,          // A tree of its own: c of the unit's nodes, from n.
  FEP_MUL,
  FEP_DIV,
  FEP_REM,
  FEP_ADD, // For pointers, n is the size of an element.
  FEP_SUB,
  FEP_SHL,
  FEP_SHR,
  FEP_AND,
  FEP_XOR,
  FEP_OR,
  FEP_LT,
  FEP_GT,
  FEP_LE,
  FEP_GE,
  FEP_EQ,
  FEP_NE,
  FEP_LOGICAL_AND,
  FEP_LOGICAL_OR,
  FEP_SECOND, // b, which makes `=` one of the compound assignments.
  FEP_SELECT, // a ? b : c.
  // These stand only at the root.
  FEP_STORE,       // a = a op b, where c is the fep_op.
  FEP_POST_STORE,  // FEP_STORE, but it yields the old value.
  FEP_NOTHING,     // The expression is not evaluated.
  FEP_TRAP,        // The process dies.
  FEP_ALTERNATIVE, // The compiled alternative n, from 1.
  FEP_INITIALIZE,  // The bits n go to operand 0, at the offset `replaces`.
};

enum fep_sign {
  FEP_NEGATIVE = 1,
  FEP_ZERO = 2,
  FEP_POSITIVE = 4,
  FEP_NOT_A_NUMBER = 8,
};

struct fep_node {
  uint8_t op;
  uint8_t type; // Of leaves, loads and casts. The others follow C's rules.
  uint16_t a, b, c;
  uint64_t n;
};

// A node of a site's tree. Nodes follow their inputs, so the root is the last.
struct fep_tree_node {
  struct fep_node node;
  uint32_t parent;
  uint32_t reserved;
};

struct fep_variant {
  struct fep_node node; // Its inputs have their original values.
  uint32_t replaces;    // The index of a node in the site's tree.
  uint32_t site;
};

// How much of a value site's result the program looks at.
enum fep_use { FEP_DISCARDED, FEP_TRUTH, FEP_VALUE };

// Each site has a *latch*, a byte that says whether the program must call
// `visit` there. Each function also has a site with no variants, whose latch
// selects the function's schema. `function` is the index of that site.
struct fep_site {
  uint32_t function;
  uint32_t first_variant, variant_count;
  uint32_t first_node;
  uint32_t node_count;
  uint16_t use;
  uint16_t type; // What a FEP_VALUE result is converted to.
};

// The head of a unit's tables. The sites, nodes, variants and description
// follow it, at the byte offsets in the fields of those names.
struct fep_tables {
  uint64_t key; // A digest of the rest.
  uint32_t site_count, variant_count, probe_count;
  uint32_t sites, nodes, variants;
  uint32_t description, description_size; // Opaque to the runtime.
};

struct fep_clock {
  int64_t fuel; // Steps left before `refuel` is called.
  // A latch is open when it equals this. A new epoch closes all latches at
  // once.
  uint8_t epoch;
};

enum { FEP_NOT_RECALLED = -2, FEP_MAX_PRINTED = 24 };

// A function that is called sets its *track*: the byte that its name hashes to,
// in an array of this size.
enum { FEP_TRACKS = 2048 };

// The stub of one unit. The pass fills in the tables and the addresses, and the
// runtime sets the callbacks.
struct fep_unit {
  struct fep_clock *clock;
  uint8_t *probes; // Once set, an open latch leads to the function's recorder.
  // Returns 0 to run the original. Otherwise a choice site runs that
  // alternative, and a value site finds its result in operands[0].
  uint32_t (*visit)(struct fep_unit *unit, uint32_t site, uint64_t *operands);
  void (*refuel)(void);
  // If set, it is called when a schema has returned, with the function's site.
  void (*leave)(struct fep_unit *unit, uint32_t site);
  uint8_t *latches; // One for each site.
  const struct fep_tables *tables;
  void *const *globals;
  // The functions that the unit's calls of `printf` and `fprintf` go to. Each
  // is null if the unit has no such call.
  const void *printf, *fprintf;
  // If set, `recall` is asked to stand in for such a call, and gets each
  // argument as 64 bits. From its lowest bit, `shape` has a bit for each
  // argument, which is set for a string. One more set bit marks the end. If
  // `recall` returns FEP_NOT_RECALLED, the real call is made, and `learn` gets
  // its result.
  int (*recall)(void *stream, const char *format, uint32_t shape, ...);
  void (*learn)(int result);
  // If set, it stands in for `callee`, which is like `memcmp` or `strncmp`,
  // where the program only tests the result against zero.
  int (*compare)(const void *a, const void *b, uint64_t limit,
                 uint32_t stops_at_zero, const void *callee);
  uint8_t *tracks;
  // The rest belongs to the runtime.
  struct fep_unit *next;
  uint64_t first_variant; // In the session's numbering.
  uint64_t index;         // Among the snapshot engine's copies.
};

#endif
