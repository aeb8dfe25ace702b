// What the tools say of the engines' work.

#ifndef FEP_REPORT_ENGINES_H
#define FEP_REPORT_ENGINES_H

#include "model/Effort.h"
#include <string>
#include <vector>

namespace fep {

/// Which engines decided the cells, and why any fell back.
std::vector<std::string> effortLines(const Effort &Spent, uint64_t Reused);

} // namespace fep

#endif
