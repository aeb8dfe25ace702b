// The units that the program has loaded. Each lies in the program's memory, so
// the engine works from a copy.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_UNITS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_UNITS_H

#include "runtime/snapshot/core/engine.h"

// What is known of a site. All but the last are for the site of a function.
struct fep_calls {
  uint64_t returns; // In the original's run so far.
  uint64_t due;     // The return after which a group last had no more visits.
  // Survivors that ran far from there, since its last scout.
  uint64_t long_steps;
  uint32_t long_ways;
  uint8_t scouts;
  bool is_on_scouts_way;
};

// Returns the copy. It may be there already, from a run that was undone.
const struct fep_unit *__fep_keep_unit(struct fep_unit *unit);

// Ends the run unless the program has passed a unit and one of its sites.
const struct fep_unit *__fep_copy_of(const struct fep_unit *unit,
                                     uint32_t site);

struct fep_calls *__fep_calls_of(const struct fep_unit *copy, uint32_t site);

void __fep_open_all_gates(const struct fep_group *group);

// Sends comparisons to `__fep_compare`, until the next restore.
void __fep_take_comparing(void);

#endif
