// The shortcut `direct`. A process that runs one mutant does what that mutant's
// compiled code would do at a site. It does not work out the original's effect,
// and it reads memory unchecked, which spares a system call for each read.

#ifndef FEP_RUNTIME_EXEC_DIRECT_H
#define FEP_RUNTIME_EXEC_DIRECT_H

#include "runtime/session.h"

// Returns what `fep_unit.visit` should, or 0 if it has changed nothing and the
// site must be evaluated in the ordinary way.
uint32_t __fep_act_directly(struct fep_state *state,
                            const struct fep_unit *unit,
                            const struct fep_site *site,
                            const struct fep_variant *variant,
                            uint64_t *operands);

#endif
