// Accounts for the code of a project that its tests do not load. Code that the
// build compiled counts as uncovered. The files and macros that remain are
// named in the run's provenance.

#ifndef FEP_RUN_UNLOADED_H
#define FEP_RUN_UNLOADED_H

#include "run/Preparation.h"

namespace fep {

/// Adds to the survey the units of measured code that the build compiled and no
/// test loads.
void addUnloadedUnits(Prepared &Ready);

/// Fills in the provenance's lists of unloaded, unmutated and unmeasured files.
/// Call this once the program is assembled. \p Sources is the folder in which
/// the compiler found the checkout's files.
void describeFiles(Prepared &Ready, const std::string &Sources,
                   const Config &Settings);

} // namespace fep

#endif
