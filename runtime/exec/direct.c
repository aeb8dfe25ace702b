// Without this, the compiler may raise flags by operations that a variant does
// not ask for.
#pragma clang fp exceptions(strict)

#include "runtime/exec/direct.h"

#include "runtime/exact_floats.h"

// One visit, from the root of the site's tree down.
struct walk {
  const struct fep_state *state;
  const struct fep_unit *unit;
  const uint64_t *operands;
  // The program's floating-point status. It is slow to read, so that waits for
  // the first value that is real.
  uint32_t float_status;
  bool has_reals;
  // The visit needs exact_floats.h.
  bool gives_up;
};

// The part of a tree that is being read.
struct branch {
  const struct fep_tree_node *nodes;
  const struct fep_variant *variant; // Null within the variant's own inputs.
  // Compiled code would not evaluate this part. Only its type counts.
  bool is_skipped;
};

static void meet_type(struct walk *walk, uint8_t type) {
  if (!fep_is_real(type) || walk->has_reals)
    return;
  walk->has_reals = true;
  walk->float_status = fep_float_status();
  walk->gives_up |=
      walk->state->reads_float_flags || fep_float_traps(walk->float_status);
}

static struct fep_value read_node(struct walk *walk,
                                  const struct branch *branch,
                                  const struct fep_node *node,
                                  uint64_t *address);

// Returns the node at `index` as the mutant has it, and moves `branch` there.
static const struct fep_node *enter(struct branch *branch, uint32_t index) {
  const struct fep_variant *variant = branch->variant;
  if (!variant || variant->replaces != index)
    return &branch->nodes[index].node;
  branch->variant = NULL;
  return &variant->node;
}

static struct fep_value read_input(struct walk *walk, struct branch branch,
                                   uint32_t index, bool is_skipped) {
  uint64_t address;
  branch.is_skipped |= is_skipped;
  const struct fep_node *node = enter(&branch, index);
  return read_node(walk, &branch, node, &address);
}

static struct fep_value compute(struct walk *walk, const struct fep_node *node,
                                struct fep_value a, struct fep_value b,
                                struct fep_value c) {
  if (walk->gives_up)
    return a;
  const struct fep_value value = __fep_compute(node, a, b, c);
  walk->gives_up = walk->has_reals && value.bits == FEP_NEGATIVE_NAN;
  return value;
}

static struct fep_value read_operator(struct walk *walk,
                                      const struct branch *branch,
                                      const struct fep_node *node) {
  const struct fep_value a = read_input(walk, *branch, node->a, false);
  struct fep_value b = {0}, c = {0};
  const bool is_guard = node->op == FEP_LOGICAL_AND ||
                        node->op == FEP_LOGICAL_OR || node->op == FEP_SELECT;
  const bool is_true = is_guard && !walk->gives_up && fep_truth(a);
  if (node->op >= FEP_MUL)
    b = read_input(walk, *branch, node->b,
                   a.signal ||
                       (is_guard && is_true == (node->op == FEP_LOGICAL_OR)));
  if (node->op == FEP_SELECT)
    c = read_input(walk, *branch, node->c, a.signal || is_true);
  return compute(walk, node, a, b, c);
}

// If the node is an object, `address` gets its address.
static struct fep_value read_node(struct walk *walk,
                                  const struct branch *branch,
                                  const struct fep_node *node,
                                  uint64_t *address) {
  meet_type(walk, node->type);
  switch (node->op) {
  case FEP_CONSTANT:
    return fep_integer(node->type, node->n);
  case FEP_OPERAND:
    return fep_integer(node->type, walk->operands[node->n]);
  case FEP_GLOBAL_ADDRESS:
    return fep_integer(FEP_POINTER, (uint64_t)walk->unit->globals[node->n]);
  case FEP_LOCAL:
    *address = walk->operands[node->n];
    break;
  case FEP_GLOBAL:
    *address = (uint64_t)walk->unit->globals[node->n];
    break;
  case FEP_LOAD: {
    const struct fep_value base = read_input(walk, *branch, node->a, false);
    if (base.signal)
      return fep_fault(node->type, base.signal);
    *address = base.bits + node->n;
    break;
  }
  case FEP_TREE: {
    const struct branch tree = {fep_nodes(walk->unit) + node->n, NULL,
                                branch->is_skipped};
    return read_node(walk, &tree, &tree.nodes[node->c - 1].node, address);
  }
  default:
    return read_operator(walk, branch, node);
  }
  return branch->is_skipped || walk->gives_up ? fep_integer(node->type, 0)
                                              : fep_load(*address, node->type);
}

// Returns false if it has changed nothing.
static bool carry_out(struct walk *walk, const struct fep_site *site,
                      const struct fep_variant *variant, uint64_t *result) {
  struct branch branch = {fep_nodes(walk->unit) + site->first_node, variant,
                          false};
  const struct fep_node *root = enter(&branch, site->node_count - 1);
  uint64_t address = 0;
  struct fep_value before = {0}, value;
  if (fep_is_store(root)) {
    struct branch of_target = branch;
    const struct fep_node *target = enter(&of_target, root->a);
    before = read_node(walk, &of_target, target, &address);
    value =
        compute(walk, root, before, read_input(walk, branch, root->b, false),
                (struct fep_value){0});
  } else {
    value = read_node(walk, &branch, root, &address);
  }
  if (site->use == FEP_VALUE)
    meet_type(walk, (uint8_t)site->type);
  if (walk->gives_up || value.signal)
    return false;
  if (fep_is_store(root))
    fep_store(address, value);
  *result = fep_result_at(site, root->op == FEP_POST_STORE ? before : value);
  return true;
}

uint32_t __fep_act_directly(struct fep_state *state,
                            const struct fep_unit *unit,
                            const struct fep_site *site,
                            const struct fep_variant *variant,
                            uint64_t *operands) {
  struct fep_session *session = state->session;
  // A case's first infection shows only against the original's effect.
  if (!(session->shortcuts & FEP_ACT_DIRECTLY) || !fep_knows_infection(state))
    return 0;
  if (!(session->shortcuts_taken & FEP_ACT_DIRECTLY))
    session->shortcuts_taken |= FEP_ACT_DIRECTLY;
  if (variant->node.op == FEP_ALTERNATIVE)
    return (uint32_t)variant->node.n;
  if (variant->node.op == FEP_NOTHING && site->node_count)
    operands[0] = 0;
  if (variant->node.op >= FEP_NOTHING)
    return variant->node.op == FEP_NOTHING;
  struct walk walk = {.state = state, .unit = unit, .operands = operands};
  const bool is_done = carry_out(&walk, site, variant, operands);
  if (walk.has_reals)
    fep_restore_float_status(walk.float_status);
  return is_done;
}
