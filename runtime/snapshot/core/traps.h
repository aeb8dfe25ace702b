// The signals by which the engine learns of writes, crashes, system calls and
// runs that are stuck. The program's own handlers exist only in the model.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_TRAPS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_TRAPS_H

void __fep_set_traps(unsigned patience_ms);

#endif
