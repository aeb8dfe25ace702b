// Without this, the compiler may raise flags by operations that a variant does
// not ask for.
#pragma clang fp exceptions(strict)

#include "runtime/exact_floats.h"

#include <stddef.h>

// What a node's reading does not tell.
struct note {
  uint8_t raised; // By the node and by the inputs that compiled code evaluates.
  bool is_constant;
};

// `op` must not be that of a leaf.
static bool may_fold(uint8_t op) { return op >= FEP_CAST && op < FEP_SELECT; }

bool __fep_is_constant(const struct fep_tree_node *nodes, uint32_t index) {
  const struct fep_node *node = &nodes[index].node;
  return node->op == FEP_CONSTANT ||
         (may_fold(node->op) && __fep_is_constant(nodes, node->a) &&
          (node->op < FEP_MUL || __fep_is_constant(nodes, node->b)));
}

// Returns the flags that were raised since the last call. No exception traps
// from here on.
static uint8_t take_flags(const struct fep_evaluation *e) {
  const uint32_t status = fep_float_status();
  fep_restore_float_status(fep_quiet_float_status(e->float_status));
  return status & (FEP_INVALID | FEP_DIVIDED_BY_ZERO | FEP_OVERFLOW |
                   FEP_UNDERFLOW | FEP_INEXACT);
}

// The input that compiled code evaluates after the first, or else the first.
static uint16_t last_input(const struct fep_evaluation *e,
                           const struct fep_node *node) {
  const struct fep_value first = e->readings[node->a].value;
  if (node->op == FEP_SELECT)
    return fep_truth(first) ? node->b : node->c;
  if (node->op == FEP_LOGICAL_AND || node->op == FEP_LOGICAL_OR)
    return fep_truth(first) == (node->op == FEP_LOGICAL_OR) ? node->a : node->b;
  return node->op < FEP_MUL ? node->a : node->b;
}

static void operate(struct fep_evaluation *e, const struct fep_node *node,
                    uint32_t index, struct note *notes) {
  const uint16_t a = node->a, b = last_input(e, node);
  struct fep_reading result = __fep_evaluate_node(e, node);
  const uint8_t own = take_flags(e);
  const bool is_constant =
      may_fold(node->op) && notes[a].is_constant && notes[b].is_constant;
  if (is_constant && fep_is_nan(result.value) &&
      !fep_is_nan(e->readings[a].value) && !fep_is_nan(e->readings[b].value))
    result.value.bits &= INT64_MAX;
  // The compiler also converts a constant that is assigned.
  const bool is_folded =
      is_constant ||
      (node->op == FEP_STORE && node->c == FEP_SECOND && notes[b].is_constant);
  notes[index] = (struct note){
      notes[a].raised | notes[b].raised | (is_folded ? 0 : own), is_constant};
  e->readings[index] = result;
}

static void place_all(struct fep_evaluation *e,
                      const struct fep_tree_node *nodes, uint32_t count,
                      struct note *notes);

static void place_tree(struct fep_evaluation *e, const struct fep_node *tree,
                       uint32_t index, struct note *notes) {
  const struct fep_tree_node *nodes =
      fep_table(e->unit, e->unit->tables->nodes);
  struct fep_reading readings[tree->c], *outer = e->readings;
  struct note own[tree->c];
  e->readings = readings;
  place_all(e, nodes + tree->n, tree->c, own);
  e->readings = outer;
  outer[index] = readings[tree->c - 1];
  notes[index] = own[tree->c - 1];
}

// Gives the place `index` the reading and the note of `node`.
static void place(struct fep_evaluation *e, const struct fep_node *node,
                  uint32_t index, struct note *notes) {
  if (node->op == FEP_TREE) {
    place_tree(e, node, index, notes);
  } else if (node->op > FEP_GLOBAL_ADDRESS) {
    operate(e, node, index, notes);
  } else {
    e->readings[index] = __fep_evaluate_node(e, node);
    notes[index] = (struct note){0, node->op == FEP_CONSTANT};
  }
}

static void place_all(struct fep_evaluation *e,
                      const struct fep_tree_node *nodes, uint32_t count,
                      struct note *notes) {
  for (uint32_t i = 0; i < count; i++)
    place(e, &nodes[i].node, i, notes);
}

static void add_flags(const struct fep_evaluation *e, uint8_t raised,
                      struct fep_effect *effect) {
  const uint8_t trapped = raised & fep_float_traps(e->float_status);
  if (trapped)
    *effect = (struct fep_effect){.raised = trapped, .signal = SIGFPE};
  else
    effect->raised = raised & ~e->float_status;
}

struct fep_effect __fep_exact_effect(struct fep_evaluation *e,
                                     const struct fep_variant *variant) {
  const uint32_t root = e->site->node_count - 1;
  const struct fep_node *top = variant && variant->replaces == root
                                   ? &variant->node
                                   : &e->nodes[root].node;
  struct note notes[root + 1];
  take_flags(e);
  place_all(e, e->nodes, root + 1, notes);
  if (variant) {
    place(e, &variant->node, variant->replaces, notes);
    for (uint32_t index = variant->replaces; index != root;) {
      index = e->nodes[index].parent;
      place(e, &e->nodes[index].node, index, notes);
    }
  }
  struct fep_effect effect = __fep_effect_of(e, top, e->readings[root].value,
                                             variant ? &variant->node : NULL);
  const uint8_t of_use = take_flags(e);
  if (e->watches_flags && !effect.signal)
    add_flags(e, notes[root].raised | (notes[root].is_constant ? 0 : of_use),
              &effect);
  fep_restore_float_status(e->float_status);
  return effect;
}
