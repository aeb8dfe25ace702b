#include "runtime/impact/graph.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  MOST_ERRORS = 15,
  MOST_ARCS = 3,
  ERROR_ROOM = 8 * FEP_MOST_IMPACT_NODES
};

struct node {
  struct fep_impact_place *place;
  fep_node_id sources[MOST_ARCS];
  float arcs[MOST_ARCS];
  float strength;
  uint32_t first_error : 28, error_count : 4;
};

_Thread_local bool __fep_is_tracing;

static struct node *nodes;
static uint64_t *errors;
static uint32_t node_count = 1, errors_taken;

void *__fep_impact_reserve(size_t size) {
  void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

bool __fep_start_graph(void) {
  nodes = __fep_impact_reserve(FEP_MOST_IMPACT_NODES * sizeof *nodes);
  errors = __fep_impact_reserve(ERROR_ROOM * sizeof *errors);
  return nodes && errors;
}

fep_node_id __fep_add_node(struct fep_impact_place *place, bool copies,
                           fep_node_id first, fep_node_id second,
                           fep_node_id third) {
  if (node_count == FEP_MOST_IMPACT_NODES ||
      errors_taken + MOST_ERRORS > ERROR_ROOM)
    __fep_is_tracing = false;
  if (!__fep_is_tracing)
    return 0;
  const struct node *model = &nodes[copies ? first : 0];
  nodes[node_count] =
      (struct node){place, {first, second, third}, {1, 1, 1},
                    0,     model->first_error,     model->error_count};
  return node_count++;
}

void __fep_mark_output(fep_node_id node) { nodes[node].strength = 1; }

// Adds `error` to the `count` in `set`, unless it is no error or is there
// already.
static unsigned with_error(uint64_t *set, unsigned count, uint64_t error,
                           uint64_t right) {
  bool is_new = error != right && count < MOST_ERRORS;
  for (unsigned i = 0; i < count; i++)
    is_new &= set[i] != error;
  if (is_new)
    set[count++] = error;
  return count;
}

static uint64_t shifted_real(struct fep_impact_operand of, double by) {
  uint64_t bits = 0;
  if (of.kind == FEP_IMPACT_FLOAT) {
    float real = 0;
    memcpy(&real, &of.bits, sizeof real);
    real = (float)(real * (1 + by) + by);
    memcpy(&bits, &real, sizeof real);
  } else {
    double real = 0;
    memcpy(&real, &of.bits, sizeof real);
    real = real * (1 + by) + by;
    memcpy(&bits, &real, sizeof real);
  }
  return bits;
}

// As the operator `perturb` does, these change a number at five scales, and
// make a pointer null.
static unsigned fixed_errors(struct fep_impact_operand of, uint64_t *set) {
  static const uint32_t flips[MOST_ERRORS] = {
      0x1,  0x2,    0x3,    0x6,    0x9,        0xc,        0x24,      0x5a,
      0xb7, 0x13c5, 0x6e1b, 0xc94e, 0x1b873598, 0x68e31dad, 0xc2b2ae3f};
  static const double shifts[] = {0.0005, -0.0005, 0.005, -0.005, 0.05,
                                  -0.05,  0.5,     -0.5,  5,      -5};
  unsigned count = 0;
  if (of.kind == FEP_IMPACT_POINTER)
    return with_error(set, count, of.bits == 0, of.bits);
  if (of.kind >= FEP_IMPACT_FLOAT) {
    for (; count < sizeof shifts / sizeof *shifts; count++)
      set[count] = shifted_real(of, shifts[count]);
    return count;
  }
  const uint64_t all = ~UINT64_C(0) >> (64 - of.kind);
  for (; count < MOST_ERRORS && count < all; count++)
    set[count] = of.bits ^ (flips[count] & all);
  return count;
}

fep_node_id __fep_add_operation(struct fep_impact_place *place,
                                fep_operation *operation,
                                const struct fep_impact_operand operands[2]) {
  const fep_node_id made =
      __fep_add_node(place, false, operands[0].node, operands[1].node, 0);
  if (made == 0)
    return 0;
  const uint64_t right = operation(operands[0].bits, operands[1].bits);
  unsigned found = 0;
  for (int side = 0; side < 2; side++) {
    if (operands[side].node == 0)
      continue;
    const struct node *source = &nodes[operands[side].node];
    uint64_t fixed[MOST_ERRORS];
    const uint64_t *tried =
        source->error_count ? errors + source->first_error : fixed;
    const unsigned count = source->error_count
                               ? source->error_count
                               : fixed_errors(operands[side], fixed);
    unsigned changed = 0;
    for (unsigned i = 0; i < count; i++) {
      const uint64_t result = side == 0 ? operation(tried[i], operands[1].bits)
                                        : operation(operands[0].bits, tried[i]);
      changed += result != right;
      found = with_error(errors + errors_taken, found, result, right);
    }
    nodes[made].arcs[side] = (float)changed / (float)count;
  }
  nodes[made].first_error = errors_taken;
  nodes[made].error_count = found;
  errors_taken += found;
  return made;
}

void __fep_write_strengths(int file) {
  // The errors are of no more use, and have room for a place for each node.
  struct fep_impact_place *report = (void *)errors;
  size_t count = 0;
  for (uint32_t id = node_count - 1; id > 0; id--) {
    const struct node *own = &nodes[id];
    for (int arc = 0; arc < MOST_ARCS; arc++) {
      float *source = &nodes[own->sources[arc]].strength;
      if (*source < own->arcs[arc] * own->strength)
        *source = own->arcs[arc] * own->strength;
    }
    if (own->place->strength < own->strength)
      own->place->strength = own->strength;
  }
  for (uint32_t id = 1; id < node_count; id++)
    if (nodes[id].place->line != 0) {
      report[count++] = *nodes[id].place;
      nodes[id].place->line = 0;
    }
  // A report that is cut short would pass for a whole one.
  if (write(file, report, count * sizeof *report) !=
      (ssize_t)(count * sizeof *report))
    ftruncate(file, 0);
}
