// Seeded samples of a run's tests, and of mutants that have been made.

#ifndef FEP_MODEL_SAMPLESIZE_H
#define FEP_MODEL_SAMPLESIZE_H

#include "model/Test.h"

namespace fep {

struct SampleSize {
  /// One of these is above zero.
  uint64_t Count = 0;
  double Percent = 0;

  /// `200` or `10%`.
  static std::optional<SampleSize> parse(llvm::StringRef Text);
  std::string text() const;
};

/// Some of the tests \p Among, with a share rounded up. They are known by name,
/// and a larger sample holds every smaller one.
llvm::BitVector sampleTests(llvm::ArrayRef<Test> Tests,
                            const llvm::BitVector &Among, SampleSize Size,
                            uint64_t Seed);

/// Some of \p Mutants, by the rules of `fep run`'s `--sample`, if that is
/// given, and of its `--per-statement`, if that is not 0.
llvm::BitVector sampleMutants(llvm::ArrayRef<Mutant> Mutants,
                              std::optional<SampleSize> Size,
                              uint64_t PerStatement, uint64_t Seed);

} // namespace fep

#endif
