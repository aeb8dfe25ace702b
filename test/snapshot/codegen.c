// A plan's machine code does what evaluating its variant does, for every operator
// and pair of types, on values at the edges and on seeded ones.
//
// RUN: cd %checkout/runtime
// RUN: %clang -O1 -I .. %s evaluate.c exact_floats.c syscall.S \
// RUN:   snapshot/core/own_memory.c snapshot/core/units.c group.c \
// RUN:   snapshot/processor/codegen.c snapshot/shortcuts/plans.c -o %t
// RUN: %t

#include "runtime/snapshot/processor/codegen.h"
#include "runtime/snapshot/shortcuts/plans.h"
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The site is `variable OP operand`, and the variant replaces its root.
static struct {
  struct fep_tables head;
  struct fep_site site;
  struct fep_tree_node nodes[3];
  struct fep_variant variant;
} tables = {.head = {.sites = offsetof(typeof(tables), site),
                     .nodes = offsetof(typeof(tables), nodes),
                     .variants = offsetof(typeof(tables), variant)},
            .site = {.variant_count = 1, .node_count = 3},
            .variant = {.replaces = 2}};

static const struct fep_unit unit = {.tables = &tables.head};
static const struct fep_known_memory known;
static long followed;

void __fep_end_run(enum fep_ending_kind kind, int value) { abort(); }

static void on_fault(int signal, siginfo_t *info, void *context) {
  if (!__fep_leave_code(context))
    abort();
}

static struct fep_value draw(uint8_t type) {
  static const int64_t integers[] = {
      0, 1, -1, 2, 31, 32, 127, 128, 255, 65535, INT32_MAX, INT32_MIN, INT64_MIN};
  static const double reals[] = {0, -0.0, 1, -2.5, 0.1, 3e9, -1e30, INFINITY, NAN};
  const int64_t any = (int64_t)mrand48() * mrand48() >> lrand48() % 64;
  const bool is_edge = lrand48() % 3;
  if (fep_is_real(type))
    return fep_real(type, is_edge ? reals[lrand48() % 9] : any / 8.0);
  const int64_t bits = is_edge ? integers[lrand48() % 13] : any;
  return fep_integer(type, type == FEP_BOOL ? bits != 0 : bits);
}

// Which of two NaNs an operation yields is up to the compiler.
static bool is_same(uint64_t a, uint64_t b, uint8_t type) {
  const struct fep_value x = {.bits = a}, y = {.bits = b};
  return a == b || (fep_is_real(type) && isnan(x.real) && isnan(y.real));
}

static void try_values(struct fep_evaluation *e, uint8_t a, uint8_t b) {
  uint64_t variable = UINT64_MAX / 3;
  fep_store((uint64_t)&variable, draw(a));
  uint64_t own = variable;
  uint64_t operands[] = {(uint64_t)&variable, draw(b).bits};
  uint64_t own_operands[] = {(uint64_t)&own, operands[1]};
  e->operands = operands;
  __fep_evaluate_original(e);
  struct fep_effect effect;
  __fep_evaluate_variant(e, &tables.variant, &effect);
  const bool has_float_nan =
      (a == FEP_F32 && isnan(fep_load((uint64_t)&own, a).real)) ||
      (b == FEP_F32 && isnan((struct fep_value){.bits = operands[1]}.real));
  if (__fep_follow_plan(own_operands) < 0) {
    assert((effect.signal || has_float_nan) && own == variable);
    return;
  }
  assert(!effect.signal);
  __fep_apply(e, &effect);
  const struct fep_node *node = &tables.variant.node;
  if (!is_same(operands[0], own_operands[0], tables.site.type) ||
      (own != variable && !is_same(fep_load((uint64_t)&own, a).bits,
                                   fep_load((uint64_t)&variable, a).bits, a)) ||
      (fep_size_of(a) < 8 && (own ^ variable) >> 8 * fep_size_of(a))) {
    printf("operator %d (%d) on types %d and %d, to %d, differs\n", node->op,
           node->c, a, b, tables.site.type);
    exit(1);
  }
  followed++;
}

static void try_variant(struct fep_node node, uint8_t a, uint8_t b, uint8_t to) {
  tables.nodes[0] = (struct fep_tree_node){{FEP_LOCAL, a, .n = 0}, 2};
  tables.nodes[1] = (struct fep_tree_node){{FEP_OPERAND, b, .n = 1}, 2};
  tables.nodes[2] = (struct fep_tree_node){{FEP_SECOND, 0, 0, 1}, 2};
  tables.variant.node = node;
  tables.site.use = to == FEP_BOOL ? FEP_TRUTH : FEP_VALUE;
  tables.site.type = to;
  struct fep_reading readings[4];
  struct fep_evaluation e = {&unit, &tables.site, NULL, &known, readings, .nodes = tables.nodes};
  const uint32_t entry = 0;
  assert(__fep_make_plan(&e, &entry, 1));
  for (int i = 0; i < 12; i++)
    try_values(&e, a, b);
}

static bool is_valid(uint8_t op, uint8_t a, uint8_t b) {
  const bool has_real = fep_is_real(a) || fep_is_real(b);
  if (op >= FEP_LOGICAL_AND)
    return true;
  if (a == FEP_POINTER || b == FEP_POINTER)
    return !has_real && (op >= FEP_LT || (op == FEP_ADD && a != b) ||
                         (op == FEP_SUB && a == FEP_POINTER));
  return !has_real || op >= FEP_LT || (op <= FEP_SUB && op != FEP_REM);
}

static void try_types(uint8_t a, uint8_t b, uint8_t to) {
  for (uint8_t op = FEP_MUL; op <= FEP_SECOND; op++) {
    if (!is_valid(op, a, b))
      continue;
    try_variant((struct fep_node){op, 0, 0, 1, 0, 12}, a, b, to);
    if (op < FEP_LT || op == FEP_SECOND)
      for (uint8_t root = FEP_STORE; root <= FEP_POST_STORE; root++)
        try_variant((struct fep_node){root, 0, 0, 1, op, 12}, a, b, to);
  }
  try_variant((struct fep_node){FEP_CAST, b}, a, b, to);
  for (uint8_t op = FEP_PLUS; op <= FEP_TRAP_ON_VALUE && a != FEP_POINTER; op++)
    if (op != FEP_COMPLEMENT || !fep_is_real(a))
      try_variant((struct fep_node){op, .n = lrand48() % 4 - 1}, a, b, to);
}

int main(void) {
  assert(__fep_map_engine());
  fep_core->shortcuts = FEP_FOLLOW_PLANS;
  __fep_plans_on_start();
  assert(fep_core->shortcuts);
  sigaction(SIGFPE,
            &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
            NULL);
  srand48(1);
  for (uint8_t a = 0; a <= FEP_POINTER; a++)
    for (uint8_t b = 0; b <= FEP_POINTER; b++)
      for (uint8_t to = 0; to <= FEP_POINTER; to++)
        try_types(a, b, to);
  assert(followed > 500000);
}
