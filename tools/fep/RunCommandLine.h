// The command that would make a store's run again.

#ifndef FEP_FEP_RUNCOMMANDLINE_H
#define FEP_FEP_RUNCOMMANDLINE_H

#include "model/Results.h"

namespace fep {

/// For a shell in the current folder. It has no budget, and stops at no kill.
std::string runCommandLine(const Results &Run, const std::string &Store);

} // namespace fep

#endif
