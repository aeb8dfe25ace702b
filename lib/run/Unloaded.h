// A project's code that its tests do not load. What the build has compiled
// counts, as uncovered; the rest is named.

#ifndef FEP_RUN_UNLOADED_H
#define FEP_RUN_UNLOADED_H

#include "run/Preparation.h"

namespace fep {

/// Adds to the survey the units of library code that it lacks.
void addUnloadedUnits(Prepared &Ready);

/// Fills in what the origin says of the checkout's files, once the program is
/// assembled. \p Sources is where the compiler found them.
void describeFiles(Prepared &Ready, const std::string &Sources,
                   const Config &Settings);

} // namespace fep

#endif
