#include "runtime/snapshot/plan.h"

#include "runtime/snapshot/memory.h"

enum { MAX_VALUES = 4096, MAX_OPERANDS = 32, MAX_NODES = 64, MAX_ROWS = 256 };

// A step with no kind of its own is left to `__fep_compute`. The last two are
// followed by one kind for each fep_op.
enum kind {
  ANY,
  READ_INT,
  READ_WORD,
  READ,
  CONVERT,
  INDEX,
  IS_ZERO,
  ON_INTS,
  ON_DOUBLES = ON_INTS + FEP_SELECT,
};

// Step N gives value N. Those with no work, such as constants, are not listed.
struct step {
  struct fep_node node; // Its inputs are values.
  uint8_t kind;
  bool is_needed;
  struct fep_range readable; // Where it last read.
};

// The values that make up a row's effect.
struct outcome {
  uint16_t result, target, stored;
};

struct plan {
  // If not 0, all rows take this alternative, and there are no steps.
  uint32_t choice;
  bool stores, tests_truth, has_reals;
  size_t value_count, operand_count, row_count;
  uint16_t order[MAX_VALUES], *order_end;
  struct outcome rows[MAX_ROWS];
  uint8_t types[MAX_VALUES];
  // The first is zero, and the site's operands follow.
  uint64_t values[MAX_VALUES];
  struct step steps[MAX_VALUES];
};

FEP_STATE(FEP_PLAN_SLOT, struct plan);

static uint16_t add_constant(uint8_t type, uint64_t bits) {
  const size_t index = self->value_count++;
  self->types[index] = type;
  self->values[index] = bits;
  self->steps[index].node.op = FEP_CONSTANT;
  return index;
}

static uint16_t add_step(enum kind kind, struct fep_node node, uint8_t type) {
  const uint16_t index = add_constant(type, 0);
  self->steps[index] = (struct step){.node = node, .kind = kind};
  return index;
}

static uint16_t add_read(uint16_t base, uint64_t offset, uint8_t type) {
  const enum kind wide = fep_size_of(type) == 8 ? READ_WORD : READ;
  return add_step(type == FEP_I32 ? READ_INT : wide,
                  (struct fep_node){FEP_LOAD, type, base, 0, 0, offset}, type);
}

static uint16_t add_conversion(uint16_t value, uint8_t type) {
  if (self->types[value] == type)
    return value;
  return add_step(CONVERT, (struct fep_node){FEP_CAST, type, value, 0, 0, 0},
                  type);
}

static struct fep_value value_at(uint16_t index) {
  return (struct fep_value){.bits = self->values[index],
                            .type = self->types[index]};
}

static enum kind kind_of(const struct fep_node *node) {
  const uint8_t a = self->types[node->a], b = self->types[node->b];
  if (node->op == FEP_NOT && !fep_is_real(a))
    return IS_ZERO;
  if (node->op < FEP_MUL || node->op > FEP_LOGICAL_OR)
    return ANY;
  if (node->op == FEP_ADD && a == FEP_POINTER && b <= FEP_U64)
    return INDEX;
  if (a <= FEP_I32 && b <= FEP_I32)
    return ON_INTS + node->op;
  return a == FEP_F64 && b == FEP_F64 ? ON_DOUBLES + node->op : ANY;
}

// A result's type does not depend on the values, so any will show it.
static uint16_t add_operation(struct fep_node node) {
  const struct fep_value sample = __fep_compute(
      &node, value_at(node.a), value_at(node.b), value_at(node.c));
  return add_step(kind_of(&node), node, sample.type);
}

static uint16_t add_operand(uint64_t index) {
  if (index >= self->operand_count)
    self->operand_count = index + 1;
  return 1 + index % MAX_OPERANDS;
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
    return add_step(ANY,
                    (struct fep_node){FEP_OPERAND, node->type,
                                      add_operand(node->n), 0, 0, 0},
                    node->type);
  case FEP_LOCAL:
    return add_read(add_operand(node->n), 0, node->type);
  case FEP_GLOBAL:
    return add_read(0, (uint64_t)unit->globals[node->n], node->type);
  case FEP_GLOBAL_ADDRESS:
    return add_constant(FEP_POINTER, (uint64_t)unit->globals[node->n]);
  case FEP_LOAD:
    return add_read(a, node->n, node->type);
  case FEP_TREE:
    return add_tree(unit, node);
  case FEP_STORE:
  case FEP_POST_STORE:
    return add_conversion(
        node->c == FEP_SECOND
            ? b
            : add_operation((struct fep_node){node->c, 0, a, b, 0, node->n}),
        self->types[a]);
  default:
    return add_operation((struct fep_node){node->op, node->type, a, b,
                                           inputs[node->c], node->n});
  }
}

static uint16_t add_nodes(const struct fep_unit *unit, uint64_t first,
                          size_t count, uint16_t *values) {
  const struct fep_tree_node *nodes = fep_table(unit, unit->tables->nodes);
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

// Adds the row's node and those above it. `original` has the others' values.
static bool add_row(const struct fep_evaluation *e, const struct fep_row *row,
                    const uint16_t *original) {
  const struct fep_node *node = &row->node;
  if (node->op >= FEP_NOTHING ||
      (node->op == FEP_TREE && node->c > MAX_NODES) ||
      self->row_count == MAX_ROWS ||
      self->value_count > MAX_VALUES - 8 * MAX_NODES)
    return false;
  uint16_t values[MAX_NODES];
  const uint32_t root = e->site->node_count - 1;
  fep_copy_few((char *)values, (const char *)original,
               (root + 1) * sizeof *values);
  for (uint32_t index = row->replaces;; node = &e->nodes[index].node) {
    values[index] = add_node(e->unit, node, values);
    if (index == root)
      break;
    index = e->nodes[index].parent;
  }

  const bool stores = node->op == FEP_STORE || node->op == FEP_POST_STORE;
  struct outcome *outcome = &self->rows[self->row_count++];
  *outcome = (struct outcome){0};
  uint16_t value = values[root];
  if (stores) {
    *outcome = (struct outcome){0, values[node->a], value};
    value = node->op == FEP_POST_STORE ? outcome->target : value;
  }
  if (self->tests_truth)
    outcome->result =
        add_operation((struct fep_node){.op = FEP_NOT, .a = value});
  else if (e->site->use == FEP_VALUE)
    outcome->result = add_conversion(value, (uint8_t)e->site->type);
  // A value that no one uses can still fault.
  self->steps[value].is_needed = self->steps[outcome->result].is_needed =
      self->steps[outcome->stored].is_needed =
          self->steps[outcome->target].is_needed = true;
  if (outcome == self->rows)
    self->stores = stores;
  return stores == self->stores &&
         (!stores || self->steps[outcome->target].node.op == FEP_LOAD) &&
         self->types[outcome->stored] == self->types[self->rows->stored];
}

static void list_needed_steps(void) {
  for (size_t i = self->value_count; i-- > 1 + MAX_OPERANDS;) {
    const struct step *step = &self->steps[i];
    if (step->is_needed && step->node.op != FEP_CONSTANT)
      self->steps[step->node.a].is_needed =
          self->steps[step->node.b].is_needed =
              self->steps[step->node.c].is_needed = true;
  }
  self->order_end = self->order;
  self->has_reals = false;
  for (size_t i = 1 + MAX_OPERANDS; i < self->value_count; i++)
    self->has_reals |= fep_is_real(self->types[i]);
  for (size_t i = 1 + MAX_OPERANDS; i < self->value_count; i++)
    if (self->steps[i].is_needed && self->steps[i].node.op != FEP_CONSTANT)
      *self->order_end++ = i;
}

// The alternative that all the rows take, or 0.
static uint32_t common_choice(const struct fep_unit *unit,
                              const uint32_t *entries, size_t count) {
  uint32_t common = 0;
  for (size_t i = 0; i < count; i++) {
    const struct fep_node *node = &fep_row_of(unit, entries[i])->node;
    if (entries[i] & FEP_ROW_PARTED)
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
  self->value_count = 1 + MAX_OPERANDS;
  self->operand_count = self->row_count = 0;
  self->tests_truth = e->site->use == FEP_TRUTH;
  if ((self->choice = common_choice(e->unit, entries, count)))
    return true;
  if (nodes == 0 || nodes > MAX_NODES)
    return false;
  uint16_t original[MAX_NODES];
  add_nodes(e->unit, e->site->first_node, nodes, original);
  for (size_t i = 0; i < count; i++)
    if (!(entries[i] & FEP_ROW_PARTED) &&
        !add_row(e, fep_row_of(e->unit, entries[i]), original))
      return false;
  list_needed_steps();
  return self->operand_count <= MAX_OPERANDS;
}

static uint64_t address_of(const struct step *read) {
  return self->values[read->node.a] + read->node.n;
}

// No memory is lost within a run, and a plan does not outlast its run.
static bool can_read(struct step *step) {
  const uint64_t address = address_of(step);
  if (fep_holds(step->readable, address))
    return true;
  step->readable = __fep_region_around(address);
  step->readable.size -= step->readable.size ? sizeof(uint64_t) - 1 : 0;
  return fep_holds(step->readable, address);
}

// Told the operator and the type, the compiler keeps only their case.
#define CASE(base, held, op)                                                   \
  case (base) + (op):                                                          \
    return fep_binary(op, (struct fep_value){.bits = a, .type = (held)},       \
                      (struct fep_value){.bits = b, .type = (held)}, 0);
#define CASES(op) CASE(ON_INTS, FEP_I32, op) CASE(ON_DOUBLES, FEP_F64, op)
#define INT_CASE(op) CASE(ON_INTS, FEP_I32, op)

static struct fep_value take(struct step *step) {
  const struct fep_node *node = &step->node;
  const uint64_t a = self->values[node->a], b = self->values[node->b];
  const struct fep_value fault = fep_fault(0, SIGSEGV);
  switch (step->kind) {
  case READ_INT:
    return can_read(step) ? fep_load(a + node->n, FEP_I32) : fault;
  case READ_WORD:
    return can_read(step) ? fep_load(a + node->n, FEP_U64) : fault;
  case READ:
    return can_read(step) ? fep_load(a + node->n, node->type) : fault;
  case CONVERT:
    return fep_convert(value_at(node->a), node->type);
  case INDEX:
    return fep_integer(FEP_POINTER, a + b * node->n);
  case IS_ZERO:
    return fep_integer(FEP_I32, a == 0);
    // clang-format off
  CASES(FEP_MUL) CASES(FEP_DIV) CASES(FEP_ADD) CASES(FEP_SUB)
  CASES(FEP_LT) CASES(FEP_GT) CASES(FEP_LE) CASES(FEP_GE)
  CASES(FEP_EQ) CASES(FEP_NE)
  INT_CASE(FEP_REM) INT_CASE(FEP_SHL) INT_CASE(FEP_SHR)
  INT_CASE(FEP_AND) INT_CASE(FEP_XOR) INT_CASE(FEP_OR)
  INT_CASE(FEP_LOGICAL_AND) INT_CASE(FEP_LOGICAL_OR)
            // clang-format on
            default : return node->op == FEP_OPERAND
        ? fep_integer(node->type, a)
        : __fep_compute(node, value_at(node->a), value_at(node->b),
                        value_at(node->c));
  }
}

static bool is_alike(const struct outcome *a, const struct outcome *b) {
  return self->values[a->result] == self->values[b->result] &&
         (!self->stores ||
          (self->values[a->stored] == self->values[b->stored] &&
           address_of(&self->steps[a->target]) ==
               address_of(&self->steps[b->target])));
}

static bool take_steps(const uint64_t *operands) {
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t i = 0; i < self->operand_count; i++)
    self->values[1 + i] = operands[i];
  for (const uint16_t *next = self->order; next < self->order_end; next++) {
    const struct fep_value value = take(&self->steps[*next]);
    if (value.signal)
      return false;
    self->values[*next] = value.bits;
  }
  return true;
}

bool __fep_follow_plan(const uint64_t *operands, struct fep_effect *effect) {
  if (self->choice) {
    *effect = (struct fep_effect){.choice = self->choice};
    return true;
  }
  const uint32_t status = self->has_reals ? fep_float_status() : 0;
  const bool is_sound = take_steps(operands);
  if (self->has_reals)
    fep_restore_float_status(status);
  if (!is_sound)
    return false;
  const struct outcome *first = self->rows;
  for (size_t i = 1; i < self->row_count; i++)
    if (!is_alike(first, &self->rows[i]))
      return false;
  *effect = (struct fep_effect){
      .result = self->values[first->result] ^ self->tests_truth,
      .address = self->stores ? address_of(&self->steps[first->target]) : 0,
      .stored = self->values[first->stored],
      .choice = 1,
      .stored_type = self->types[first->stored]};
  return true;
}
