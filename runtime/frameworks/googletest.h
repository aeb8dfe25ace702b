// Announces the cases of GoogleTest, whose programs no pass of fep's sees.
//
// The framework tells its listeners of each case through one object. The
// runtime finds that object's virtual table by the program's symbols, and
// replaces two of its entries.

#ifndef FEP_RUNTIME_FRAMEWORKS_GOOGLETEST_H
#define FEP_RUNTIME_FRAMEWORKS_GOOGLETEST_H

#include "runtime/session.h"

// Returns false unless the executable holds the framework, built with
// libstdc++, and its symbols.
bool __fep_listen_to_googletest(const struct fep_state *state);

#endif
