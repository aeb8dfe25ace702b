// Compiles the mutants of some functions of one file, in as few parses as it
// can.

#ifndef FEP_EQUIVALENCE_MUTANTBATCH_H
#define FEP_EQUIVALENCE_MUTANTBATCH_H

#include "equivalence/Compiler.h"

namespace fep {

/// Mutants whose edits lie within one function.
struct MutantBatch {
  const Definition *Function;
  std::vector<const Mutant *> Mutants = {};
  /// The function's form under each mutant, or empty until that is known.
  std::vector<Form> Forms = {};
};

/// Whether \p M can be compiled as a copy of \p Function, and so share a parse.
bool canCopy(const Definition &Function, const Mutant &M);

/// Compiles a copy for each mutant of \p Batches, all in one parse. The
/// functions must follow one another in one file. A batch whose copies cannot
/// be trusted gets no forms. \p OnPinned sees the copies of each batch, and
/// then one with no mutant.
void compileAsCopies(const Compiler &Unit,
                     llvm::MutableArrayRef<MutantBatch> Batches,
                     PinnedReader OnPinned = {});

/// Compiles each mutant of \p Batch by itself, in its function's own place.
void compileInPlace(const Compiler &Unit, MutantBatch &Batch);

} // namespace fep

#endif
