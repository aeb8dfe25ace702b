// The graph of one run: a node for each value that is computed, stored or
// branched on, and an arc to it from each value that it uses.
//
// An arc's strength is the share of its source's *errors* that would change its
// target. A node's errors are what its operands' errors would make of it. A
// value that has no such errors gets fixed ones, which flip some of its bits.

#ifndef FEP_RUNTIME_IMPACT_GRAPH_H
#define FEP_RUNTIME_IMPACT_GRAPH_H

#include "contract/impact.h"
#include <stdbool.h>
#include <stddef.h>

// A node's number. 0 stands for a constant, or a value of unknown origin.
typedef uint32_t fep_node_id;

struct fep_impact_operand {
  fep_node_id node;
  uint32_t kind;
  uint64_t bits;
};

typedef uint64_t fep_operation(uint64_t, uint64_t);

// False on other threads than the first, and once the graph is full.
extern _Thread_local bool __fep_is_tracing;

// Zeroed memory that stays out of the program's heap. Null if there is none.
void *__fep_impact_reserve(size_t size);
bool __fep_start_graph(void);

// A node with an arc of strength 1 from each of the three. With `copies`, it
// has the errors of the first.
fep_node_id __fep_add_node(struct fep_impact_place *place, bool copies,
                           fep_node_id first, fep_node_id second,
                           fep_node_id third);
fep_node_id __fep_add_operation(struct fep_impact_place *place,
                                fep_operation *operation,
                                const struct fep_impact_operand operands[2]);
void __fep_mark_output(fep_node_id node);

// Goes backwards once, and writes each place's strength to the descriptor.
void __fep_write_strengths(int file);

#endif
