// A seccomp filter that keeps a process to the system calls that a split can
// undo.
//
// A forked group shares open files, and the rest of the world, with the process
// that waits for it. Any system call whose effect could outlast the group, or
// that `fork` does not copy, ends the process by SIGSYS instead. Its mutants
// then go to the exec engine.

#ifndef FEP_RUNTIME_FORK_FILTER_H
#define FEP_RUNTIME_FORK_FILTER_H

#include <stdbool.h>

// The program may use the descriptors below this number. A split restores their
// offsets.
enum { FEP_PROGRAM_DESCRIPTORS = 32 };

bool __fep_install_filter(void);

// Ends the process as a refused system call would.
_Noreturn void __fep_refuse(void);

#endif
