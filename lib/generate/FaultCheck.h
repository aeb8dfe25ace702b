// Tells whether the original is at fault on an input: whether it crashes,
// hangs, trips a sanitizer, or shows memory that it has not set. Such an input
// is never a test, since its kills may rest on undefined behaviour.

#ifndef FEP_GENERATE_FAULTCHECK_H
#define FEP_GENERATE_FAULTCHECK_H

#include "generate/search/InputCheck.h"
#include "generate/search/SanitizedRuns.h"
#include "sandbox/Sandbox.h"
#include "support/ScratchFolder.h"
#include "verify/Builder.h"

namespace fep {

inline constexpr const char *UnsetMemoryFault =
    "a result that depends on uninitialized memory";

class FaultCheck final : public InputCheck {
public:
  /// Builds the original of \p Stored, which must outlive the result, with
  /// sanitizers. \p UsualSeconds is the time of the pool's slowest test.
  static llvm::Expected<FaultCheck> build(const Results &Stored,
                                          llvm::ArrayRef<std::string> LinkFlags,
                                          double UsualSeconds);

  /// The original's fault on \p T, or "" if it has none.
  llvm::Expected<std::string> faultOn(Sandbox &Box, const Test &T) const;
  llvm::Expected<std::string> faultOn(Sandbox &Box,
                                      const Input &Given) const override;

  /// A smaller input on which the original has the same fault.
  llvm::Expected<Input> shrinkCause(Sandbox &Box,
                                    const FaultyInput &Found) const;

private:
  FaultCheck(ScratchFolder Scratch, SanitizedRuns Runs, SanitizedRuns Poisoned)
      : Scratch(std::move(Scratch)), Runs(std::move(Runs)),
        Poisoned(std::move(Poisoned)) {}

  /// Holds the programs.
  ScratchFolder Scratch;
  /// Fresh memory holds zeros for the first, and a pattern for the second.
  SanitizedRuns Runs, Poisoned;
};

} // namespace fep

#endif
