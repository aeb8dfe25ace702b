// Asks git whether a folder belongs to a repository.

#ifndef FEP_CHANGE_REPOSITORIES_H
#define FEP_CHANGE_REPOSITORIES_H

#include <string>

namespace fep {

/// Whether git tracks some file in \p Folder. False if there is no git.
bool hasTrackedFiles(const std::string &Folder);

} // namespace fep

#endif
