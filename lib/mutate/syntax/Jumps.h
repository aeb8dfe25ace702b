// Where control can enter a statement, and where C lets a jump go.

#ifndef FEP_MUTATE_SYNTAX_JUMPS_H
#define FEP_MUTATE_SYNTAX_JUMPS_H

#include "mutate/syntax/Syntax.h"

namespace fep {

/// Fills in the labels and indirect gotos of \p F, which has its nodes.
void findJumps(Function &F, const Tokens &Stream);

/// The tokens of a label, `case` or `default`, without what it labels.
TokenRange labelRange(const Node &Label);

/// The labels in \p Statement that code outside it can jump to. They survive
/// when the statement is replaced.
std::vector<const Node *> labelsEntered(const Function &F,
                                        const Node &Statement);

/// Clang rejects `goto *p` in a function that takes no label's address.
bool strandsIndirectGoto(const Function &F, const Node &Replaced,
                         const Tokens &Stream);

/// A `goto` at \p From can name \p To, and enters no scope that forbids it.
bool canJump(const Node &From, const Label &To);

/// The loops whose bodies hold \p N, from the innermost to the nearest
/// `switch`.
std::vector<const Node *> enclosingLoops(const Node &N);

} // namespace fep

#endif
