// The process's mappings, as the kernel lists them.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_MAPPINGS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_MAPPINGS_H

#include "runtime/snapshot/core/engine.h"

struct fep_mapping {
  struct fep_range range;
  int protection;
  bool is_shared;
  bool is_stack;
};

// Calls `visit` for each mapping, in order of address. The list is read first,
// so it lacks what `visit` itself maps.
void __fep_list_mappings(void (*visit)(const struct fep_mapping *));

#endif
