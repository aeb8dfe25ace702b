// Runs one stand-alone mutant on one test under gdb, inside the sandbox.

#ifndef FEP_VERIFY_DEBUG_H
#define FEP_VERIFY_DEBUG_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// The test that shows most of a mutant with the verdicts \p Column: one that
/// kills it, or else comes nearest. None if no test reaches it.
std::optional<size_t> testToDebug(const Results &Stored,
                                  llvm::ArrayRef<Verdict> Column);

struct DebugPlan {
  const Mutant &Change;
  size_t TestIndex;
  /// The path of gdb, and options that follow ours.
  std::vector<std::string> Debugger;
  llvm::ArrayRef<std::string> LinkFlags;
  unsigned Jobs;
};

/// Returns when the debugger has ended, and fails if that did.
llvm::Error debug(const Results &Stored, const DebugPlan &Plan);

} // namespace fep

#endif
