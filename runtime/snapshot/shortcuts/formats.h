// Most runs print what the others did, and formatting can be most of their
// time. So the text of each `printf` is kept, under its format and arguments.
// The locale need not be: under this engine, none with other digits can be
// loaded.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_FORMATS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_FORMATS_H

#include "runtime/snapshot/core/engine.h"

// Counting costs a way into the engine for each text.
void __fep_start_formats(bool is_counted);

// For a run that ends, perhaps in the middle of a call.
void __fep_forget_miss(void);

// Has `unit` print through the engine, if its functions are the C library's.
void __fep_take_printing(struct fep_unit *unit);

#endif
