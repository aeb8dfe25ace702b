// Finds the pieces of a function's code that are left out of its tree, and the
// reason for each.

#ifndef FEP_MUTATE_SYNTAX_OMISSIONS_H
#define FEP_MUTATE_SYNTAX_OMISSIONS_H

#include "mutate/syntax/Syntax.h"

namespace fep {

/// Adds to `F.Omissions`. The nodes of \p F must already be read.
void findOmissions(Function &F, const Tokens &Stream);

} // namespace fep

#endif
