// The units that the program has loaded. Each lies in the program's memory, so
// the engine works from a copy.

#ifndef FEP_RUNTIME_SNAPSHOT_UNITS_H
#define FEP_RUNTIME_SNAPSHOT_UNITS_H

#include "runtime/snapshot/endings.h"

// Returns the copy. It may be there already, from a run that was undone.
const struct fep_unit *__fep_keep_unit(struct fep_unit *unit);

// Ends the run unless the program has passed a unit and one of its sites.
const struct fep_unit *__fep_copy_of(const struct fep_unit *unit,
                                     uint32_t site);

struct fep_calls *__fep_calls_of(const struct fep_unit *copy,
                                 uint32_t function);

void __fep_open_all_gates(const struct fep_group *group);

#endif
