// The functions that passes/Impact.cpp makes a program call. They follow values
// through memory and calls. Only the first thread of the first process is
// traced.

#include "runtime/impact/graph.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct fep_impact_place place;

// What was last stored at one address.
struct cell {
  const char *address;
  uint64_t bits;
  fep_node_id stored;
  // The last call of a library that got the address. A value other than `bits`
  // is taken for its work.
  fep_node_id lent;
};

enum {
  FIRST_CELL_BITS = 10,
  LONGEST_STRING = 256,
  LONGEST_FILL = 65536,
  SMALLEST_PAGE = 4096
};

static struct cell *cells;
static unsigned cell_bits = FIRST_CELL_BITS;
static size_t cells_used;

static pid_t first_process;
static const char *report_path;

// The call that is being made, and the last function that returned.
static struct {
  fep_node_id node;
  const char *pointer;
} arguments[FEP_IMPACT_ARGUMENTS];
static const void *callee, *returner;
static fep_node_id call, result;

__attribute__((constructor(101))) static void start(void) {
  report_path = getenv(FEP_IMPACT_VARIABLE);
  first_process = getpid();
  cells = __fep_impact_reserve(sizeof *cells << cell_bits);
  __fep_is_tracing = report_path && cells && __fep_start_graph();
}

__attribute__((destructor(101))) static void finish(void) {
  if (!__fep_is_tracing || getpid() != first_process)
    return;
  __fep_is_tracing = false;
  __fep_write_strengths(open(report_path, O_WRONLY | O_CREAT | O_TRUNC, 0600));
}

// The address's cell, or the empty one that it would take.
static struct cell *cell_at(const char *address) {
  size_t index =
      (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - cell_bits);
  while (cells[index].address && cells[index].address != address)
    index = (index + 1) & (((size_t)1 << cell_bits) - 1);
  return &cells[index];
}

static void grow_cells(void) {
  const struct cell *old = cells;
  const size_t count = (size_t)1 << cell_bits;
  struct cell *larger = __fep_impact_reserve(4 * count * sizeof *cells);
  __fep_is_tracing = larger != NULL;
  if (!larger)
    return;
  cells = larger;
  cell_bits += 2;
  for (size_t i = 0; i < count; i++)
    if (old[i].address)
      *cell_at(old[i].address) = old[i];
}

static struct cell *claim_cell(const char *address) {
  if (2 * cells_used > (size_t)1 << cell_bits)
    grow_cells();
  struct cell *own = cell_at(address);
  cells_used += own->address == NULL;
  own->address = address;
  return own;
}

fep_node_id __fep_impact_operation(place *at, fep_operation *operation,
                                   fep_node_id left, uint64_t left_bits,
                                   fep_node_id right, uint64_t right_bits,
                                   uint32_t kind) {
  return __fep_add_operation(
      at, operation,
      (struct fep_impact_operand[]){{left, kind, left_bits},
                                    {right, kind, right_bits}});
}

fep_node_id __fep_impact_join(place *at, fep_node_id first,
                              fep_node_id second) {
  return __fep_add_node(at, false, first, second, 0);
}

fep_node_id __fep_impact_load(place *at, const char *address,
                              fep_node_id pointer, uint64_t bits) {
  if (!__fep_is_tracing)
    return 0;
  const struct cell *own = cell_at(address);
  const fep_node_id source =
      own->stored && own->bits == bits ? own->stored : own->lent;
  return source && !pointer ? source
                            : __fep_add_node(at, true, source, pointer, 0);
}

void __fep_impact_store(place *at, const char *address, fep_node_id pointer,
                        fep_node_id value, uint64_t bits, uint64_t old_bits,
                        fep_node_id decision) {
  if (__fep_is_tracing)
    *claim_cell(address) =
        (struct cell){address, bits,
                      __fep_add_node(at, true, value, pointer,
                                     bits != old_bits ? decision : 0),
                      0};
}

void __fep_impact_copy(place *at, const char *to, const char *from,
                       uint64_t size, fep_node_id decision) {
  for (uint64_t i = 0; i < size && __fep_is_tracing; i++) {
    const struct cell source = *cell_at(from + i);
    if (source.stored)
      __fep_impact_store(at, to + i, 0, source.stored, source.bits,
                         ~source.bits, decision);
  }
}

void __fep_impact_fill(place *at, const char *to, fep_node_id value,
                       uint64_t byte, uint64_t size, fep_node_id decision) {
  const fep_node_id own = __fep_add_node(at, true, value, decision, 0);
  // A wider load has other bits than the byte's, so the cell is lent too.
  for (uint64_t i = 0; i < size && i < LONGEST_FILL && __fep_is_tracing; i++)
    *claim_cell(to + i) = (struct cell){to + i, byte, own, own};
}

void __fep_impact_pass(place *at, uint32_t index, fep_node_id value,
                       const char *pointer) {
  if (!__fep_is_tracing)
    return;
  arguments[index].node = __fep_add_node(at, true, value, 0, 0);
  arguments[index].pointer = pointer;
}

// A node that depends on a library call's arguments, and on the bytes that they
// point to.
static fep_node_id join_arguments(place *at, uint32_t count,
                                  fep_node_id whole) {
  for (uint32_t i = 0; i < count; i++) {
    whole = __fep_impact_join(at, whole, arguments[i].node);
    const char *text = arguments[i].pointer;
    for (int length = 0; text && length < LONGEST_STRING; length++) {
      const struct cell *own = cell_at(text + length);
      if (!own->address)
        break;
      whole = __fep_add_node(at, false, whole, own->stored, own->lent);
      if (own->stored && own->bits == 0)
        break;
    }
  }
  return whole;
}

// A call controls what its callee does, as a decision would.
void __fep_impact_call(place *at, const void *function, uint32_t count,
                       fep_node_id decision, uint32_t writes) {
  if (!__fep_is_tracing)
    return;
  callee = function;
  returner = NULL;
  call = __fep_impact_join(at, decision, 0);
  for (uint32_t i = 0; i < count && writes; i++)
    writes = arguments[i].pointer != (const char *)stderr;
  if (writes)
    __fep_mark_output(join_arguments(at, count, call));
}

// The node of an argument. The index `FEP_IMPACT_ARGUMENTS` gives that of the
// call.
fep_node_id __fep_impact_argument(const void *function, uint32_t index) {
  if (!__fep_is_tracing || function != callee)
    return 0;
  return index == FEP_IMPACT_ARGUMENTS ? call : arguments[index].node;
}

void __fep_impact_return(place *at, const void *function, fep_node_id value,
                         uint32_t is_status) {
  if (!__fep_is_tracing)
    return;
  returner = function;
  result = value;
  if (is_status)
    __fep_mark_output(__fep_impact_join(at, value, 0));
}

// Text may lack its end, so no byte of the next page is read.
static void lend(const char *start, bool is_text, fep_node_id to) {
  const char *next = start;
  do
    claim_cell(next)->lent = to;
  while (is_text && __fep_is_tracing && *next++ &&
         next - start < LONGEST_STRING && (uintptr_t)next % SMALLEST_PAGE);
}

// Bit N of `lends` is set if the callee may write through its argument N.
fep_node_id __fep_impact_result(place *at, const void *function, uint32_t count,
                                uint32_t lends, uint32_t writes_text) {
  if (!__fep_is_tracing)
    return 0;
  if (returner == function)
    return result;
  const fep_node_id whole = join_arguments(at, count, call);
  for (uint32_t i = 0; i < count && __fep_is_tracing; i++)
    if (arguments[i].pointer && (lends >> i & 1))
      lend(arguments[i].pointer, writes_text, whole);
  return whole;
}
