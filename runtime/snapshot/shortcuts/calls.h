// The shortcut `calls`. Each system call of the program reaches the engine by a
// signal, which is slow. So the first time that a group makes a call from one
// of libc's instructions, the engine replaces that instruction by a jump.
//
// Code is not part of a snapshot, so a patch serves all later runs.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_CALLS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_CALLS_H

#include <stdbool.h>

// hooks.h says when this is called.
bool __fep_calls_on_system_call(void *context);

#endif
