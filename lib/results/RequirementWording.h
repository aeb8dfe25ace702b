// Branches, def-use pairs and the other requirements, in words.

#ifndef FEP_RESULTS_REQUIREMENTWORDING_H
#define FEP_RESULTS_REQUIREMENTWORDING_H

#include "model/Program.h"

namespace fep {

/// The definition that a pair or a du-path starts from. Null for other kinds.
const Component *definitionOfUse(const Program &Subject, ComponentRef Which);

/// The branch that \p Which is, or that it ends with if it is a condition, a
/// p-use or a p-use's du-path. Otherwise null.
const Component *branchAtEnd(const Program &Subject, ComponentRef Which);

/// A clause such as `'x' from line 12 never reaches this use`. If \p IsMet, it
/// has no `never`.
std::string requirementText(const Program &Subject, ComponentRef Which,
                            bool IsMet);

/// Names \p Which by its code, with no line number, as in
/// `'x' from 'x = 0;' to 'x < n' true`.
std::string codeText(const Program &Subject, ComponentRef Which);

} // namespace fep

#endif
