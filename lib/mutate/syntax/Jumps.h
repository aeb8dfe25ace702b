// Where control can enter a statement, and where C lets a jump go.

#ifndef FEP_MUTATE_SYNTAX_JUMPS_H
#define FEP_MUTATE_SYNTAX_JUMPS_H

#include "mutate/syntax/Syntax.h"

namespace fep {

/// Fills in the labels and indirect gotos of \p F, whose nodes must already be
/// read.
void findJumps(Function &F, const Tokens &Stream);

/// The tokens of a label, `case` or `default`, without what it labels.
TokenRange labelRange(const Node &Label);

/// The labels in \p Statement that code outside it can jump to. They survive
/// when the statement is replaced.
std::vector<const Node *> labelsEntered(const Function &F,
                                        const Node &Statement);

/// Whether replacing \p Replaced would leave a `goto *p` in a function that no
/// longer takes any label's address. Clang rejects such a function.
bool strandsIndirectGoto(const Function &F, const Node &Replaced,
                         const Tokens &Stream);

/// Whether a `goto` at \p From can name \p To, and enters no scope that C
/// forbids it to enter.
bool canJump(const Node &From, const Label &To);

/// The loops whose bodies hold \p N, innermost first. The list stops at the
/// nearest `switch` around \p N.
std::vector<const Node *> enclosingLoops(const Node &N);

} // namespace fep

#endif
