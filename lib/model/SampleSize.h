// Takes seeded samples of a run's tests, and of mutants that already exist.

#ifndef FEP_MODEL_SAMPLESIZE_H
#define FEP_MODEL_SAMPLESIZE_H

#include "model/Test.h"

namespace fep {

struct SampleSize {
  /// Exactly one of `Count` and `Percent` is above zero.
  uint64_t Count = 0;
  double Percent = 0;

  /// Parses a count such as `200`, or a share such as `10%`.
  static std::optional<SampleSize> parse(llvm::StringRef Text);
  std::string text() const;
};

/// Samples the tests that are set in \p Among. A share is rounded up. Tests are
/// ranked by a hash of their names, so a larger sample holds every smaller one.
llvm::BitVector sampleTests(llvm::ArrayRef<Test> Tests,
                            const llvm::BitVector &Among, SampleSize Size,
                            uint64_t Seed);

/// Samples \p Mutants as `fep run` would. \p Size is its `--sample`, if given,
/// and \p PerStatement its `--per-statement`, if not 0.
llvm::BitVector sampleMutants(llvm::ArrayRef<Mutant> Mutants,
                              std::optional<SampleSize> Size,
                              uint64_t PerStatement, uint64_t Seed);

} // namespace fep

#endif
