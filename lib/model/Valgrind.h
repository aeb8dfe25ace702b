// How code is built for tests that run under Valgrind.
//
// The runtime evaluates most mutants from tables, and reads more memory than
// the mutant itself would. Valgrind would report those reads, and so kill a
// harmless mutant. For Valgrind, every mutant is therefore compiled.

#ifndef FEP_MODEL_VALGRIND_H
#define FEP_MODEL_VALGRIND_H

namespace fep {

/// If the macro of this name is defined, all of a unit's mutants are compiled.
/// A workspace's compiler defines it if the variable of this name is set.
inline constexpr const char *ForValgrind = "FEP_FOR_VALGRIND";

} // namespace fep

#endif
