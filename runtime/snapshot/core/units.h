// The units that the program has loaded. A `fep_unit` lies in the program's
// memory, where a mutant can overwrite it, so the engine works from a copy.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_UNITS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_UNITS_H

#include "runtime/snapshot/core/engine.h"

enum { FEP_MAX_UNITS = 4096 };

// Returns the copy. It may be there already, from a run that was undone.
const struct fep_unit *__fep_keep_unit(struct fep_unit *unit);

// Returns the copy of a unit that the program has passed to the engine. Ends
// the run as damaged unless `unit` is a known unit and `site` is in it.
const struct fep_unit *__fep_copy_of(const struct fep_unit *unit,
                                     uint32_t site);

// The program's own unit whose `index` this is, or null if there is none.
struct fep_unit *__fep_programs_unit(size_t index);

// A site's *id* is unique among all units, so it can index a table. A function
// goes by the id of its own site.
typedef uint32_t fep_site_id;
enum { FEP_NO_SITE = 0, FEP_SITE_IDS = 1 << 21 };

fep_site_id __fep_id_of(const struct fep_unit *copy, uint32_t site);

// Opens the latches that lead to the variants of `group`, in all units.
void __fep_open_all_latches(const struct fep_group *group);

#endif
