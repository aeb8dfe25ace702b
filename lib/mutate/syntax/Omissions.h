// Says why each piece of a function's code is not in its tree.

#ifndef FEP_MUTATE_SYNTAX_OMISSIONS_H
#define FEP_MUTATE_SYNTAX_OMISSIONS_H

#include "mutate/syntax/Syntax.h"

namespace fep {

/// Adds to the omissions of \p F, which has its nodes.
void findOmissions(Function &F, const Tokens &Stream);

} // namespace fep

#endif
