// `--sanitize`: the survivors of a run are measured again, in a build with
// sanitizers and a store of its own.

#ifndef FEP_RUN_SANITIZING_H
#define FEP_RUN_SANITIZING_H

#include "run/Preparation.h"

namespace fep {

/// The error for a program on which, under sanitizers, every test fails with no
/// mutant.
struct NoSoundTest : llvm::ErrorInfo<NoSoundTest> {
  static inline char ID = 0;

  void log(llvm::raw_ostream &OS) const override {
    OS << "sanitizers report a fault with no mutant, on every test";
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// The flags that switch sanitizers on, for the compiler and the linker. Any
/// report ends the program with a failure.
std::vector<std::string> sanitizerFlags();

/// Whether the program at \p Path has a sanitizer that reserves terabytes of
/// addresses for its shadow memory.
bool hasShadowMemory(const std::string &Path);

/// Runs \p Survivors again under sanitizers, and returns the cells that are
/// then kills. \p Survivors are indices of \p Ready's mutants. Returns nothing
/// if the budget ends first, or if no test passes under sanitizers.
llvm::Expected<std::optional<std::vector<SanitizerKill>>>
trySanitizers(const MeasureRequest &Request, const Prepared &Ready,
              llvm::ArrayRef<size_t> Survivors);

} // namespace fep

#endif
