// Gives the copy of a checkout a `.git` of its own, so that a build which asks
// git, or depends on a file such as `.git/HEAD`, works there too.
//
// A stand-in has the real repository's branches, tags and index, and borrows
// its objects. It has none of the configuration, hooks, logs or stashes, which
// may hold credentials. The real repository is only read.

#ifndef FEP_PROJECT_GITSTANDIN_H
#define FEP_PROJECT_GITSTANDIN_H

#include "project/Mirror.h"
#include "project/Workspace.h"

namespace fep {

/// Makes a stand-in for the repository of \p Checkout, and for that of each
/// folder in \p Files, such as a submodule. \p Files must have been copied to
/// \p In. A stand-in that is up to date keeps its files' times.
llvm::Error addGitStandIns(const Workspace &In, const std::string &Checkout,
                           const Listing &Files);

} // namespace fep

#endif
