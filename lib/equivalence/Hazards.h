// Keeps an optimizer from assuming that nothing goes wrong.
//
// It would delete an unused load through a null pointer, or take `x + 1 > x` to
// be true. Mutants do such things all the time, and tests kill them for it. So
// what may trap is *pinned* by a call that cannot be removed, what C leaves
// undefined becomes opaque, and every promise is dropped.

#ifndef FEP_EQUIVALENCE_HAZARDS_H
#define FEP_EQUIVALENCE_HAZARDS_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace fep {

/// Leaves each function that \p M refers to as a name and nothing more, whether
/// or not \p M defines it. The definitions lose their names.
void hideCallees(llvm::Module &M);

/// \p F is as Clang made it. Returns false if no optimizer can be trusted with
/// it.
bool pinHazards(llvm::Function &F);

} // namespace fep

#endif
