#include "runtime/snapshot/shortcuts/plans.h"

#include "runtime/snapshot/core/units.h"
#include "runtime/snapshot/processor/codegen.h"

// Making a plan costs about as much as this many visits.
enum { VISITS_BEFORE_PLAN = 6 };

enum { MAX_VALUES = 6144, MAX_NODES = 64, MAX_VARIANTS = 256 };

// A node takes at most this many steps, and a variant this many checks.
enum { MAX_NODE_STEPS = 8, MAX_VARIANT_CHECKS = 3 };
_Static_assert(MAX_VALUES + MAX_VARIANTS * MAX_VARIANT_CHECKS < FEP_MAX_EMITTED,
               "the code has room");

// A step of a plan is one operation, and step N gives value N. The first is the
// constant zero, which also stands for any input that a step does not have.
struct step {
  struct fep_node node; // Its inputs are values, and its type is the result's.
  bool is_needed;
  // Whether it is a binary operation whose inputs need no more conversion.
  bool is_plain;
};

// The values that make up a variant's effect.
struct outcome {
  uint16_t result, address, stored;
};

struct plans {
  uint64_t visit_count; // In the current run.
  // Where the plan applies. `unit` is the program's own, or null with no plan.
  const struct fep_unit *unit;
  uint32_t site;

  // If not 0, all variants take this alternative, and there is no code.
  uint32_t choice;
  fep_code code;
  bool has_reals;
  size_t value_count, variant_count;
  struct outcome variants[MAX_VARIANTS];
  uint64_t values[MAX_VALUES];
  struct step steps[MAX_VALUES];
};

FEP_STATE(FEP_PLANS_AREA, struct plans);

static uint8_t type_of(uint16_t index) { return self->steps[index].node.type; }

static struct fep_place place_of(uint16_t index) {
  return (struct fep_place){index, type_of(index)};
}

static struct fep_value value_at(uint16_t index) {
  return (struct fep_value){.bits = self->values[index],
                            .type = type_of(index)};
}

static struct fep_value compute(const struct fep_node *node) {
  return __fep_compute(node, value_at(node->a), value_at(node->b),
                       value_at(node->c));
}

static uint16_t add_step(struct fep_node node) {
  const size_t index = self->value_count++;
  self->steps[index] = (struct step){.node = node};
  self->values[index] = 0;
  return index;
}

static uint16_t add_constant(uint8_t type, uint64_t bits) {
  const uint16_t index =
      add_step((struct fep_node){.op = FEP_CONSTANT, .type = type});
  self->values[index] = bits;
  return index;
}

static uint16_t add_plain(uint8_t op, uint8_t type, uint16_t a, uint16_t b) {
  const uint16_t index = add_step((struct fep_node){op, type, a, b, 0, 0});
  self->steps[index].is_plain = true;
  return index;
}

static uint16_t add_test(uint8_t op, uint8_t type, uint16_t value) {
  return add_plain(op, type, value, add_constant(type_of(value), 0));
}

static uint16_t add_conversion(uint16_t value, uint8_t type) {
  if (type_of(value) == type)
    return value;
  if (self->steps[value].node.op == FEP_CONSTANT)
    return add_constant(type, fep_convert(value_at(value), type).bits);
  return type == FEP_BOOL
             ? add_test(FEP_NE, type, value)
             : add_step((struct fep_node){FEP_CAST, type, value, 0, 0, 0});
}

static uint16_t add_field(uint16_t base, uint64_t offset) {
  return offset ? add_plain(FEP_ADD, FEP_POINTER, base,
                            add_constant(FEP_POINTER, offset))
                : add_conversion(base, FEP_POINTER);
}

static uint16_t add_read(uint16_t address, uint8_t type) {
  return add_step((struct fep_node){FEP_LOAD, type, address, 0, 0, 0});
}

static uint16_t add_operand(uint64_t number, uint8_t type) {
  return add_step((struct fep_node){FEP_OPERAND, type, 0, 0, 0, number});
}

// Adds the conversions that `fep_binary` would make, and a plain operation.
// Returns 0 for an operation that is left to `fep_binary` at run time.
static uint16_t add_binary(const struct fep_node *node) {
  const uint8_t op = node->op, a = type_of(node->a), b = type_of(node->b);
  const uint8_t common = fep_common_type(a, b);
  if (op == FEP_LOGICAL_AND || op == FEP_LOGICAL_OR)
    return add_plain(op == FEP_LOGICAL_AND ? FEP_AND : FEP_OR, FEP_I32,
                     add_conversion(node->a, FEP_BOOL),
                     add_conversion(node->b, FEP_BOOL));
  if (op == FEP_SHL || op == FEP_SHR)
    return add_plain(op, node->type, add_conversion(node->a, node->type),
                     node->b);
  if (op >= FEP_LT || common != FEP_POINTER)
    return add_plain(op, node->type, add_conversion(node->a, common),
                     add_conversion(node->b, common));
  if (a != FEP_POINTER || b > FEP_U64 || (op != FEP_ADD && op != FEP_SUB))
    return 0;
  return add_plain(
      op, FEP_POINTER, node->a,
      add_plain(FEP_MUL, FEP_U64, node->b, add_constant(FEP_U64, node->n)));
}

// The type of a result does not depend on the inputs' values. So computing it
// from whatever values they have now shows the type.
static uint16_t add_operation(struct fep_node node) {
  if (node.op == FEP_NUDGE)
    node = (struct fep_node){
        FEP_ADD, 0,
        node.a,  add_constant(FEP_I32, fep_integer(FEP_I32, node.n).bits),
        0,       0};
  node.type = compute(&node).type;
  if (node.op == FEP_CAST || node.op == FEP_PLUS)
    return add_conversion(node.a, node.type);
  if (node.op == FEP_FIELD)
    return add_field(node.a, node.n);
  if (node.op == FEP_NOT)
    return add_test(FEP_EQ, FEP_I32, node.a);
  const uint16_t plain =
      node.op >= FEP_MUL && node.op <= FEP_LOGICAL_OR ? add_binary(&node) : 0;
  return plain ? plain : add_step(node);
}

static uint16_t add_tree(const struct fep_unit *unit,
                         const struct fep_node *tree);

// `inputs` has the value of each node before it.
static uint16_t add_node(const struct fep_unit *unit,
                         const struct fep_node *node, const uint16_t *inputs) {
  const uint16_t a = inputs[node->a], b = inputs[node->b];
  switch (node->op) {
  case FEP_CONSTANT:
    return add_constant(node->type, fep_integer(node->type, node->n).bits);
  case FEP_OPERAND:
    return add_operand(node->n, node->type);
  case FEP_LOCAL:
    return add_read(add_operand(node->n, FEP_POINTER), node->type);
  case FEP_GLOBAL:
    return add_read(add_constant(FEP_POINTER, (uint64_t)unit->globals[node->n]),
                    node->type);
  case FEP_GLOBAL_ADDRESS:
    return add_constant(FEP_POINTER, (uint64_t)unit->globals[node->n]);
  case FEP_LOAD:
    return add_read(add_field(a, node->n), node->type);
  case FEP_TREE:
    return add_tree(unit, node);
  case FEP_STORE:
  case FEP_POST_STORE:
    return add_conversion(
        node->c == FEP_SECOND
            ? b
            : add_operation((struct fep_node){node->c, 0, a, b, 0, node->n}),
        type_of(a));
  default:
    return add_operation((struct fep_node){node->op, node->type, a, b,
                                           inputs[node->c], node->n});
  }
}

static uint16_t add_nodes(const struct fep_unit *unit, uint64_t first,
                          size_t count, uint16_t *values) {
  const struct fep_tree_node *nodes = fep_nodes(unit);
  values[0] = 0;
  for (size_t i = 0; i < count; i++)
    values[i] = add_node(unit, &nodes[first + i].node, values);
  return values[count - 1];
}

static uint16_t add_tree(const struct fep_unit *unit,
                         const struct fep_node *tree) {
  uint16_t values[MAX_NODES];
  return add_nodes(unit, tree->n, tree->c, values);
}

// Adds the variant's node and those above it. `original` has the others'
// values.
static bool add_variant(const struct fep_evaluation *e,
                        const struct fep_variant *variant,
                        const uint16_t *original) {
  const struct fep_node *node = &variant->node;
  if (node->op >= FEP_NOTHING ||
      (node->op == FEP_TREE && node->c > MAX_NODES) ||
      self->variant_count == MAX_VARIANTS ||
      self->value_count > MAX_VALUES - (2 * MAX_NODES + 1) * MAX_NODE_STEPS)
    return false;
  uint16_t values[MAX_NODES];
  const uint32_t root = e->site->node_count - 1;
  fep_copy_few((char *)values, (const char *)original,
               (root + 1) * sizeof *values);
  for (uint32_t index = variant->replaces;; node = &e->nodes[index].node) {
    values[index] = add_node(e->unit, node, values);
    if (index == root)
      break;
    index = e->nodes[index].parent;
  }

  struct outcome *outcome = &self->variants[self->variant_count++];
  *outcome = (struct outcome){0};
  uint16_t value = values[root];
  if (fep_is_store(node)) {
    struct step *target = &self->steps[values[node->a]];
    if (target->node.op != FEP_LOAD)
      return false;
    target->is_needed = true;
    *outcome = (struct outcome){0, target->node.a, value};
    value = node->op == FEP_POST_STORE ? values[node->a] : value;
  }
  if (e->site->use != FEP_DISCARDED)
    outcome->result = add_conversion(
        value, e->site->use == FEP_TRUTH ? FEP_BOOL : (uint8_t)e->site->type);
  // A value that no one uses can still fault.
  self->steps[value].is_needed = self->steps[outcome->result].is_needed =
      self->steps[outcome->stored].is_needed = true;
  return !outcome->address == !self->variants->address &&
         type_of(outcome->stored) == type_of(self->variants->stored);
}

static bool take_step(uint32_t index) {
  const struct fep_value value = compute(&self->steps[index].node);
  self->values[index] = value.bits;
  return !value.signal;
}

static void emit_step(uint16_t index) {
  const struct step *step = &self->steps[index];
  const struct fep_node *node = &step->node;
  const struct fep_place to = place_of(index), a = place_of(node->a);
  if (node->op == FEP_OPERAND)
    __fep_emit_operand(to, node->n);
  else if (node->op == FEP_LOAD)
    __fep_emit_read(to, a);
  else if (step->is_plain)
    __fep_emit_binary(to, node->op, a, place_of(node->b));
  else if (node->op != FEP_CAST || !__fep_emit_conversion(to, a))
    __fep_emit_call(take_step, index);
}

static void emit(void) {
  for (size_t i = self->value_count; --i > 0;) {
    const struct step *step = &self->steps[i];
    if (step->is_needed)
      self->steps[step->node.a].is_needed =
          self->steps[step->node.b].is_needed =
              self->steps[step->node.c].is_needed = true;
  }
  self->code = __fep_begin_code();
  self->has_reals = false;
  for (size_t i = 1; i < self->value_count; i++)
    if (self->steps[i].is_needed) {
      self->has_reals |= fep_is_real(type_of(i));
      if (self->steps[i].node.op != FEP_CONSTANT)
        emit_step(i);
    }
  const struct outcome *first = self->variants;
  for (size_t i = 1; i < self->variant_count; i++) {
    const struct outcome *other = &self->variants[i];
    __fep_emit_check(place_of(first->result), place_of(other->result));
    __fep_emit_check(place_of(first->address), place_of(other->address));
    __fep_emit_check(place_of(first->stored), place_of(other->stored));
  }
  if (first->address)
    __fep_emit_store(place_of(first->address), place_of(first->stored));
  __fep_end_code(place_of(first->result));
}

// The alternative that all the variants take, or 0.
static uint32_t common_choice(const struct fep_unit *unit,
                              const uint32_t *entries, size_t count) {
  uint32_t common = 0;
  for (size_t i = 0; i < count; i++) {
    const struct fep_node *node = &fep_variant_of(unit, entries[i])->node;
    if (entries[i] & FEP_VARIANT_PARTED)
      continue;
    const uint32_t choice =
        node->op == FEP_ALTERNATIVE ? node->n : node->op == FEP_NOTHING;
    if (!choice || (common && choice != common))
      return 0;
    common = choice;
  }
  return common;
}

bool __fep_make_plan(const struct fep_evaluation *e, const uint32_t *entries,
                     size_t count) {
  const uint32_t nodes = e->site->node_count;
  if ((self->choice = common_choice(e->unit, entries, count)))
    return true;
  if (nodes == 0 || nodes > MAX_NODES)
    return false;

  self->value_count = self->variant_count = 0;
  add_constant(FEP_U64, 0);
  uint16_t original[MAX_NODES];
  add_nodes(e->unit, e->site->first_node, nodes, original);
  for (size_t i = 0; i < count; i++)
    if (!(entries[i] & FEP_VARIANT_PARTED) &&
        !add_variant(e, fep_variant_of(e->unit, entries[i]), original))
      return false;
  emit();
  return !self->has_reals || !e->is_exact;
}

int32_t __fep_follow_plan(uint64_t *operands) {
  if (self->choice)
    return (int32_t)self->choice;
  // No code reads the flags that a plan raises, or it would not have been made.
  // To clear them again would cost more than the rest of the visit.
  if (self->has_reals && fep_float_traps(fep_float_status()))
    return FEP_STEPPED_ASIDE;
  return self->code(operands);
}

void __fep_plans_on_start(void) {
  if (fep_core->shortcuts & FEP_FOLLOW_PLANS &&
      !__fep_start_codegen(self->values))
    fep_core->shortcuts &= ~FEP_FOLLOW_PLANS;
}

void __fep_plans_on_run(void) {
  self->visit_count = 0;
  self->unit = NULL;
}

// Each mutant of the group must have a variant at the site. Any other would
// need the original's effect, which a plan leaves out.
static void try_plan(const struct fep_evaluation *e,
                     const struct fep_group *group, const uint32_t *entries,
                     size_t count) {
  size_t live = 0;
  for (size_t i = 0; i < count; i++)
    live += !(entries[i] & FEP_VARIANT_PARTED);
  if (live == group->live && __fep_make_plan(e, entries, count)) {
    self->unit = __fep_programs_unit(e->unit->index);
    self->site = e->site - fep_sites(e->unit);
  }
}

void __fep_plans_on_evaluation(const struct fep_evaluation *e,
                               const struct fep_group *group,
                               const uint32_t *entries, size_t count) {
  if (++self->visit_count == VISITS_BEFORE_PLAN &&
      fep_may_take(FEP_FOLLOW_PLANS))
    try_plan(e, group, entries, count);
}

int32_t __fep_plans_on_visit(const struct fep_unit *unit, uint32_t site,
                             uint64_t *operands) {
  if (!unit || unit != self->unit || site != self->site)
    return FEP_STEPPED_ASIDE;
  const int32_t choice = __fep_follow_plan(operands);
  if (choice >= 0)
    fep_count_shortcut(FEP_FOLLOW_PLANS);
  // A signal costs more than many visits do, so a plan that faults is dropped.
  else if (choice == FEP_FAULTED)
    self->unit = NULL;
  return choice;
}

bool __fep_plans_on_fault(const siginfo_t *info, void *context) {
  return info->si_code > 0 && __fep_leave_code(context);
}
