// Seeded samples of mutants and tests. A larger sample contains every smaller
// one with the same seed, and each is the same on any machine.

#ifndef FEP_VERIFY_SAMPLE_H
#define FEP_VERIFY_SAMPLE_H

#include "store/Store.h"
#include "llvm/ADT/BitVector.h"

namespace fep {

/// The sorted indices of up to \p Count mutants. The sample first takes one
/// mutant of each operator, and then any others. None is among \p LeftOut.
std::vector<size_t> sampleMutants(llvm::ArrayRef<Mutant> Mutants, size_t Count,
                                  uint64_t Seed,
                                  const llvm::BitVector &LeftOut = {});

/// Like `sampleMutants`, but half of the sample is among \p Killed and half is
/// not. If one side has too few mutants, the other makes up the number.
std::vector<size_t> sampleByFate(llvm::ArrayRef<Mutant> Mutants, size_t Count,
                                 uint64_t Seed, const llvm::BitVector &LeftOut,
                                 const llvm::BitVector &Killed);

/// The mutants that any test kills.
llvm::Expected<llvm::BitVector> mutantsKilled(StoreReader &Store);

/// The mutants that have yet to meet one of \p Tests, and that none of the
/// others reaches, as after `--budget`.
llvm::Expected<llvm::BitVector> mutantsNotRun(StoreReader &Store,
                                              llvm::ArrayRef<size_t> Tests);

/// The sorted indices of up to \p Count tests that take part.
std::vector<size_t> sampleTests(const Results &Stored, size_t Count,
                                uint64_t Seed);

} // namespace fep

#endif
