// Without this, the compiler may raise flags by operations that a variant does
// not ask for.
#pragma clang fp exceptions(strict)

#include "runtime/evaluate.h"

#include "runtime/exact_floats.h"
#include "runtime/machine.h"
#include <errno.h>
#include <linux/mman.h>
#include <stddef.h>

static bool is_known_writable(const struct fep_evaluation *e,
                              uint64_t address) {
  const struct fep_known_memory *known = e->known;
  // The evaluation lies below all of the program's frames, unless the program
  // has made a stack of its own. Linux maps nothing else this close to the top.
  const struct fep_range frames = {(uint64_t)e, known->stack_top - (uint64_t)e};
  return (frames.size < 64 << 20 && fep_holds(frames, address)) ||
         fep_holds(known->variables, address) ||
         (known->heap_end && address >= known->heap_start &&
          address < *known->heap_end);
}

// Asks the kernel by an invalid `sigprocmask`. The kernel reads the signal set
// before it rejects the operation. It reads as the program would, so a stack
// grows to meet the address.
static bool is_readable(struct fep_evaluation *e, uint64_t address) {
  if (e->known->protection_of)
    return e->known->protection_of(address) & PROT_READ;
  const uint64_t page = address / FEP_PAGE_SIZE;
  uint64_t *checked = &e->readable[page % FEP_CHECKED_PAGES];
  if (page == 0)
    return false;
  if (is_known_writable(e, address) || *checked == page ||
      fep_holds(e->known->constants, address))
    return true;
  if (FEP_SYSCALL(rt_sigprocmask, -1, address & ~7UL, 0, 8) == -EFAULT)
    return false;
  *checked = page;
  return true;
}

// Where the kernel cannot tell, the store counts as a change and is made.
static bool is_writable(struct fep_evaluation *e, uint64_t address) {
  if (e->known->protection_of)
    return e->known->protection_of(address) & PROT_WRITE;
  const uint64_t page = address / FEP_PAGE_SIZE;
  if (is_known_writable(e, address) || e->writable == page)
    return true;
  if (FEP_SYSCALL(madvise, page * FEP_PAGE_SIZE, 1, MADV_POPULATE_WRITE) != 0)
    return false;
  e->writable = page;
  return true;
}

static struct fep_reading variable(uint64_t address, uint8_t type) {
  return (struct fep_reading){fep_load(address, type), address};
}

static struct fep_reading dereference(struct fep_evaluation *e,
                                      const struct fep_node *node) {
  const struct fep_value base = e->readings[node->a].value;
  const uint64_t address = base.bits + node->n;
  if (base.signal)
    return (struct fep_reading){fep_fault(node->type, base.signal), 0};
  if (!is_readable(e, address) ||
      !is_readable(e, address + fep_size_of(node->type) - 1))
    return (struct fep_reading){fep_fault(node->type, SIGSEGV), 0};
  return variable(address, node->type);
}

static struct fep_value choose(struct fep_value condition, struct fep_value yes,
                               struct fep_value no) {
  const uint8_t type = fep_common_type(yes.type, no.type);
  if (condition.signal)
    return fep_fault(type, condition.signal);
  return fep_convert(fep_truth(condition) ? yes : no, type);
}

static struct fep_value trap_if(bool traps, struct fep_value value) {
  return traps && !value.signal ? fep_fault(value.type, FEP_TRAP_SIGNAL)
                                : value;
}

__attribute__((noinline)) static struct fep_value
any_binary(uint8_t op, struct fep_value a, struct fep_value b, uint64_t size) {
  return fep_binary(op, a, b, size);
}

// Most operands are `int`. Told so, the compiler drops the rules of conversion.
static struct fep_value binary(uint8_t op, struct fep_value a,
                               struct fep_value b, uint64_t size) {
  if (a.type != FEP_I32 || b.type != FEP_I32 || a.signal || b.signal)
    return any_binary(op, a, b, size);
  return fep_binary(op, (struct fep_value){.bits = a.bits, .type = FEP_I32},
                    (struct fep_value){.bits = b.bits, .type = FEP_I32}, 0);
}

struct fep_value __fep_compute(const struct fep_node *node, struct fep_value a,
                               struct fep_value b, struct fep_value c) {
  switch (node->op) {
  case FEP_FIELD:
    return a.signal ? a : fep_integer(FEP_POINTER, a.bits + node->n);
  case FEP_CAST:
    return fep_convert(a, node->type);
  case FEP_PLUS:
  case FEP_MINUS:
  case FEP_NOT:
  case FEP_COMPLEMENT:
    return fep_unary(node->op, a);
  case FEP_NUDGE:
    return binary(FEP_ADD, a, fep_integer(FEP_I32, node->n), 0);
  case FEP_MINUS_ON_SIGN:
    return fep_unary(fep_sign_of(a) & node->n ? FEP_MINUS : FEP_PLUS, a);
  case FEP_TRAP_ON_SIGN:
    return trap_if(fep_sign_of(a) & node->n, a);
  case FEP_TRAP_ON_VALUE:
    return trap_if(a.bits == node->n, a);
  case FEP_SELECT:
    return choose(a, b, c);
  case FEP_STORE:
  case FEP_POST_STORE:
    return fep_convert(binary((uint8_t)node->c, a, b, node->n), a.type);
  default:
    return binary(node->op, a, b, node->n);
  }
}

static struct fep_reading evaluate(struct fep_evaluation *e,
                                   const struct fep_node *node) {
  switch (node->op) {
  case FEP_LOCAL:
    return variable(e->operands[node->n], node->type);
  case FEP_GLOBAL:
    return variable((uint64_t)e->unit->globals[node->n], node->type);
  case FEP_LOAD:
    return dereference(e, node);
  case FEP_CONSTANT:
    return (struct fep_reading){fep_integer(node->type, node->n), 0};
  case FEP_OPERAND:
    return (struct fep_reading){fep_integer(node->type, e->operands[node->n]),
                                0};
  case FEP_GLOBAL_ADDRESS:
    return (struct fep_reading){
        fep_integer(FEP_POINTER, (uint64_t)e->unit->globals[node->n]), 0};
  default:
    return (struct fep_reading){
        __fep_compute(node, e->readings[node->a].value,
                      e->readings[node->b].value,
                      e->readings[node->op == FEP_SELECT ? node->c : 0].value),
        0};
  }
}

static void evaluate_all(struct fep_evaluation *e,
                         const struct fep_tree_node *nodes, uint32_t count) {
  // Inputs that a node does not have are node 0.
  e->readings[0] = (struct fep_reading){0};
  for (uint32_t i = 0; i < count; i++)
    e->readings[i] = evaluate(e, &nodes[i].node);
}

static struct fep_reading evaluate_tree(struct fep_evaluation *e,
                                        const struct fep_node *tree) {
  struct fep_reading readings[tree->c];
  struct fep_reading *own = e->readings;
  e->readings = readings;
  evaluate_all(e, fep_nodes(e->unit) + tree->n, tree->c);
  e->readings = own;
  return readings[tree->c - 1];
}

// `value` is that of `root`, whose inputs are in `readings`. `change` is the
// node that a variant put in, if any.
static struct fep_effect effect_of(struct fep_evaluation *e,
                                   const struct fep_node *root,
                                   struct fep_value value,
                                   const struct fep_node *change) {
  if (value.signal)
    return (struct fep_effect){.signal = value.signal};
  struct fep_effect effect = {.choice = 1};
  if (fep_is_store(root)) {
    const struct fep_reading target = e->readings[root->a];
    const bool indirect = e->nodes[root->a].node.op == FEP_LOAD ||
                          (change && change->op == FEP_TREE);
    if (value.bits != target.value.bits ||
        (indirect && !is_writable(e, target.address))) {
      effect.address = target.address;
      effect.stored = value.bits;
      effect.stored_type = value.type;
    }
    if (root->op == FEP_POST_STORE)
      value = target.value;
  }
  effect.result = fep_result_at(e->site, value);
  return effect;
}

struct fep_reading __fep_evaluate_node(struct fep_evaluation *e,
                                       const struct fep_node *node) {
  return evaluate(e, node);
}

struct fep_effect __fep_effect_of(struct fep_evaluation *e,
                                  const struct fep_node *root,
                                  struct fep_value value,
                                  const struct fep_node *change) {
  return effect_of(e, root, value, change);
}

void __fep_evaluate_original(struct fep_evaluation *e) {
  const uint32_t count = e->site->node_count;
  if (count == 0)
    return;
  e->nodes = fep_nodes(e->unit) + e->site->first_node;
  if (!e->watches_flags)
    evaluate_all(e, e->nodes, count);
  e->is_exact = e->watches_flags || fep_has_constant_nan(e);
  e->original = e->is_exact ? __fep_exact_effect(e, NULL)
                            : effect_of(e, &e->nodes[count - 1].node,
                                        e->readings[count - 1].value, NULL);
}

// The address matters only where the node is assigned to.
static bool is_unchanged(const struct fep_evaluation *e, uint32_t index,
                         const struct fep_reading *now) {
  const struct fep_reading *before = &e->readings[index];
  const struct fep_node *parent = &e->nodes[e->nodes[index].parent].node;
  return now->value.bits == before->value.bits &&
         now->value.type == before->value.type &&
         now->value.signal == before->value.signal &&
         (now->address == before->address || !fep_is_store(parent) ||
          parent->a != index);
}

static bool propagate(struct fep_evaluation *e,
                      const struct fep_variant *variant,
                      struct fep_effect *effect) {
  const uint32_t root = e->site->node_count - 1;
  uint32_t index = variant->replaces;
  struct fep_reading now = variant->node.op == FEP_TREE
                               ? evaluate_tree(e, &variant->node)
                               : evaluate(e, &variant->node);
  if (index == root) {
    *effect = effect_of(e, &variant->node, now.value, &variant->node);
    return true;
  }
  while (!is_unchanged(e, index, &now)) {
    const uint32_t parent = e->nodes[index].parent;
    const struct fep_node *node = &e->nodes[parent].node;
    const struct fep_reading before = e->readings[index];
    e->readings[index] = now;
    now = evaluate(e, node);
    if (parent == root)
      *effect = effect_of(e, node, now.value, &variant->node);
    e->readings[index] = before;
    if (parent == root)
      return true;
    index = parent;
  }
  return false;
}

bool __fep_evaluate_variant(struct fep_evaluation *e,
                            const struct fep_variant *variant,
                            struct fep_effect *effect) {
  switch (variant->node.op) {
  case FEP_TRAP:
    *effect = (struct fep_effect){.signal = FEP_TRAP_SIGNAL};
    return true;
  case FEP_ALTERNATIVE:
    *effect = (struct fep_effect){.choice = (uint32_t)variant->node.n};
    return true;
  case FEP_INITIALIZE:
    *effect = (struct fep_effect){.address = e->operands[0] + variant->replaces,
                                  .stored = variant->node.n,
                                  .choice = 1,
                                  .stored_type = variant->node.type};
    return true;
  case FEP_NOTHING:
    *effect = (struct fep_effect){.choice = 1};
    break;
  default:
    if (e->is_exact)
      *effect = __fep_exact_effect(e, variant);
    else if (!propagate(e, variant, effect))
      return false;
  }
  return !fep_same_effect(effect, &e->original);
}

static void spring_trap(uint8_t flags) {
  static const struct {
    uint8_t flag;
    double dividend, divisor;
  } causes[] = {{FEP_INVALID, 0, 0},
                {FEP_DIVIDED_BY_ZERO, 1, 0},
                {FEP_OVERFLOW, 1e300, 1e-300},
                {FEP_UNDERFLOW, 1e-300, 1e300},
                {FEP_INEXACT, 1, 3}};
  for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
    if (flags & causes[i].flag) {
      volatile double quotient = causes[i].dividend;
      quotient /= causes[i].divisor;
    }
}

// It causes real faults, so that the program's own handlers see what they
// would.
static void die_by(const struct fep_effect *effect) {
  spring_trap(effect->raised);
  if (effect->signal == SIGFPE)
    fep_divide_by_zero();
  else if (effect->signal == SIGSEGV)
    fep_store(1, fep_integer(FEP_U8, 0));
  __builtin_trap();
}

uint32_t __fep_apply(const struct fep_evaluation *e,
                     const struct fep_effect *effect) {
  if (effect->signal)
    die_by(effect);
  if (effect->raised)
    fep_restore_float_status(fep_float_status() | effect->raised);
  if (effect->address)
    fep_store(effect->address,
              fep_integer(effect->stored_type, effect->stored));
  if (e->site->node_count)
    e->operands[0] = effect->result;
  return effect->choice;
}
