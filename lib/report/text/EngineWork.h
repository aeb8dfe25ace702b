// The lines of a run's summary that say how its cells were decided.

#ifndef FEP_REPORT_TEXT_ENGINEWORK_H
#define FEP_REPORT_TEXT_ENGINEWORK_H

#include "model/Results.h"
#include <string>
#include <vector>

namespace fep {

/// Which engines decided the cells, and why any fell back.
std::vector<std::string> effortLines(const EngineUsage &Spent);
/// How many cells were reused, and why the others were not.
std::vector<std::string> reuseLines(const Reuse &Reused);

} // namespace fep

#endif
