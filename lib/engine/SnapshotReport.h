// Reads what the snapshot engine has logged. A mutant may have written over
// any of it, so its sizes are checked.

#ifndef FEP_ENGINE_SNAPSHOTREPORT_H
#define FEP_ENGINE_SNAPSHOTREPORT_H

#include "engine/Survey.h"

namespace fep {

/// A `fep_report`, with the arrays that follow it.
struct SnapshotReport : fep_report {
  /// One for each entry of the session.
  std::vector<fep_ending> Endings = {};
  std::vector<fep_extra_call> ExtraCalls = {};
  std::vector<std::string> CaseResults = {};
};

/// Takes one report off the front of \p Log. Returns nothing if it is not
/// whole. If its original is `FEP_UNSURE`, it has no arrays.
std::optional<SnapshotReport> takeReport(llvm::StringRef &Log, size_t Entries,
                                         const ReferenceRun &Reference);

} // namespace fep

#endif
