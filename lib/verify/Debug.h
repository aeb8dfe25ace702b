// Runs one stand-alone mutant on one test under gdb, inside the sandbox.

#ifndef FEP_VERIFY_DEBUG_H
#define FEP_VERIFY_DEBUG_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Chooses the best test on which to debug a mutant, given its verdict on each
/// test. That is a test that kills the mutant, or else the one that comes
/// nearest. None if no test reaches the mutant.
std::optional<size_t> testToDebug(const Results &Stored,
                                  llvm::ArrayRef<Verdict> Column);

struct DebugPlan {
  const Mutant &Change;
  size_t TestIndex;
  /// The path of gdb, then any options to give it after fep's own.
  std::vector<std::string> Debugger;
  llvm::ArrayRef<std::string> LinkFlags;
  unsigned Jobs;
};

/// Returns when the debugger has ended. Fails if the debugger failed.
llvm::Error debug(const Results &Stored, const DebugPlan &Plan);

} // namespace fep

#endif
