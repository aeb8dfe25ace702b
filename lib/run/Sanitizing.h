// `--sanitize`: the survivors of a run are measured again, in a build with
// sanitizers and a store of its own.

#ifndef FEP_RUN_SANITIZING_H
#define FEP_RUN_SANITIZING_H

#include "run/Preparation.h"

namespace fep {

/// Under sanitizers, every test fails with no mutant.
struct NoSoundTest : llvm::ErrorInfo<NoSoundTest> {
  static inline char ID = 0;

  void log(llvm::raw_ostream &OS) const override {
    OS << "sanitizers report a fault with no mutant, on every test";
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// For the compiler and the linker. Any report ends the program with a failure.
std::vector<std::string> sanitizerFlags();

/// Whether the program at \p Path has a sanitizer that reserves terabytes.
bool hasShadowMemory(const std::string &Path);

/// The cells of \p Survivors, which are indices of \p Ready's mutants, that are
/// kills under sanitizers. Nothing if the budget has ended first, or no test
/// passes under them.
llvm::Expected<std::optional<std::vector<SanitizerKill>>>
trySanitizers(const MeasureRequest &Request, const Prepared &Ready,
              llvm::ArrayRef<size_t> Survivors);

} // namespace fep

#endif
