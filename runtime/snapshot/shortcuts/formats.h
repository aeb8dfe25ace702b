// The shortcut `formats`. Most runs print what other runs have printed, and
// formatting can take most of their time. So the text of each `printf` is kept,
// with its format and arguments as the key.
//
// The locale need not be in the key: under this engine, no locale with other
// digits can be loaded.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_FORMATS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_FORMATS_H

#include "runtime/snapshot/core/engine.h"

// hooks.h says when these are called.
void __fep_formats_on_start(void);
void __fep_formats_on_unit(struct fep_unit *unit);
void __fep_formats_on_end(void);

#endif
