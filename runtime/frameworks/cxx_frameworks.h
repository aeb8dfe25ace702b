// Announces the cases of the C++ frameworks, whose programs no pass of fep's
// sees.
//
// Each such framework reports its cases through an object with virtual
// functions. The runtime finds that object's table by the executable's symbols,
// and replaces some of its entries.

#ifndef FEP_RUNTIME_FRAMEWORKS_CXX_FRAMEWORKS_H
#define FEP_RUNTIME_FRAMEWORKS_CXX_FRAMEWORKS_H

#include "runtime/session.h"
#include "runtime/symbols.h"

// Returns the kind of the cases that this process may announce.
enum fep_case_kind
__fep_listen_to_cxx_frameworks(const struct fep_state *state);

struct fep_executable {
  struct fep_symbols symbols;
  uint64_t bias; // What loading has added to the value of each symbol.
};

// Returns false unless the executable defines `name`.
bool __fep_locate(const struct fep_executable *program, const char *name,
                  struct fep_range *place);

// Puts the function at `own` wherever the virtual `table` has the one at `old`.
void __fep_replace_virtual(struct fep_range table, struct fep_range old,
                           uint64_t own);

// Returns false unless the executable holds the framework, built with
// libstdc++, and its symbols.
bool __fep_listen_to_googletest(const struct fep_executable *program);
void __fep_listen_to_cpputest(const struct fep_executable *program);

#endif
