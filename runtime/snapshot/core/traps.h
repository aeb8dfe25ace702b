// The signals by which the engine learns of writes, crashes, system calls and
// runs that are stuck. The program's own handlers exist only in the modelled
// kernel.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_TRAPS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_TRAPS_H

// Installs the handlers. From here on, each system call of the program raises
// SIGSYS. A run that takes no step in `fep_core->patience_ms` of CPU time is
// stuck.
void __fep_set_traps(void);

#endif
