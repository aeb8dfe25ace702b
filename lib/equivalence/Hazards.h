// Keeps the optimizer from assuming that a program has no undefined behaviour.
//
// The optimizer would delete an unused load through a null pointer, or take
// `x + 1 > x` to be true. Mutants do such things all the time, and tests kill
// them for it. So an operation that may trap is *pinned* by a call that cannot
// be removed. A result that C leaves undefined becomes opaque. Every flag or
// attribute that promises something is dropped.

#ifndef FEP_EQUIVALENCE_HAZARDS_H
#define FEP_EQUIVALENCE_HAZARDS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class CallBase;
class Function;
class Module;
} // namespace llvm

namespace fep {

/// Replaces each reference to a function in \p M by an opaque address of the
/// same name, whether or not \p M defines the function. The definitions lose
/// their names.
void hideCallees(llvm::Module &M);

/// Pins the hazards of \p F, which must be as Clang made it. Returns false if
/// \p F cannot be optimized safely at all.
bool pinHazards(llvm::Function &F);

/// If `pinHazards` made \p Call, what it stands for, and otherwise "". A pin is
/// `read` or `write` with an address and a size, or `divide` or `divide.signed`
/// with its operands. An opaque result has the name of its instruction.
llvm::StringRef hazardOf(const llvm::CallBase &Call);

} // namespace fep

#endif
