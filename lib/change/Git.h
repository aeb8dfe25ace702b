// What git says of the checkout in the current folder. Paths start there.

#ifndef FEP_CHANGE_GIT_H
#define FEP_CHANGE_GIT_H

#include "change/Definitions.h"
#include "llvm/Support/Error.h"
#include <set>

namespace fep {

/// The commit that the value of `--diff` names.
llvm::Expected<std::string> commitNamed(const std::string &Revision);

/// The tracked files that differ from \p Commit's.
llvm::Expected<std::set<std::string>> changedSince(const std::string &Commit);
/// The files that git neither tracks nor ignores.
llvm::Expected<std::set<std::string>> untrackedFiles();

/// Empty if \p Commit has no such file.
llvm::Expected<std::string> textAt(const std::string &Commit,
                                   const std::string &Path);
/// The lines of today's file that \p Commit's does not have.
llvm::Expected<std::vector<LineRange>> changedLines(const std::string &Commit,
                                                    const std::string &Path);

} // namespace fep

#endif
