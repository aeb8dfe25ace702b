// Tells whether the original is at fault on an input: whether it crashes, hangs
// or trips a sanitizer. Such an input is never a test, since its kills may rest
// on undefined behaviour.

#ifndef FEP_GENERATE_FAULTCHECK_H
#define FEP_GENERATE_FAULTCHECK_H

#include "generate/Input.h"
#include "sandbox/Sandbox.h"
#include "support/ScratchFolder.h"
#include "verify/Builder.h"

namespace llvm::symbolize {
class LLVMSymbolizer;
} // namespace llvm::symbolize

namespace fep {

/// An input on which the original is at fault.
struct FaultyInput {
  /// Such as `heap-buffer-overflow at list.c:40`. It tells faults apart.
  std::string Fault;
  Input Cause;

  void serialize(auto &Archive) { Archive(Fault, Cause); }
};

class FaultCheck {
public:
  /// Builds the original of \p Stored, which must outlive the result, with
  /// sanitizers. \p UsualSeconds is the time of the pool's slowest test.
  static llvm::Expected<FaultCheck> build(const Results &Stored,
                                          llvm::ArrayRef<std::string> LinkFlags,
                                          double UsualSeconds);

  /// The original's fault on \p T, or "" if it has none.
  llvm::Expected<std::string> faultOn(Sandbox &Box, const Test &T) const;
  llvm::Expected<std::string> faultOn(Sandbox &Box, const Input &Given) const;

  /// A smaller input on which the original has the same fault.
  llvm::Expected<Input> shrinkCause(Sandbox &Box,
                                    const FaultyInput &Found) const;

private:
  FaultCheck(const Results &Stored, ScratchFolder Scratch, double UsualSeconds);

  std::string placeOfReport(llvm::StringRef Errors) const;

  const Results &Stored;
  ScratchFolder Scratch;
  Binary Sanitized;
  double MostSeconds;
  std::shared_ptr<llvm::symbolize::LLVMSymbolizer> Symbols;
};

} // namespace fep

#endif
