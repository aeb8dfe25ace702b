// Asks git about the checkout in the current folder. Paths are relative to that
// folder. The files of a submodule count as the checkout's own.

#ifndef FEP_CHANGE_GIT_H
#define FEP_CHANGE_GIT_H

#include "change/Definitions.h"
#include "llvm/Support/Error.h"
#include <set>

namespace fep {

/// The commit that is checked out in \p Folder, or "" if it is no git checkout.
std::string headCommit(const std::string &Folder);
/// Whether any file that git tracks differs from the commit that is checked
/// out.
bool hasEdits(const std::string &Folder);
/// The files that git ignores in \p Folder, if that is the top of a checkout.
std::vector<std::string> ignoredFiles(const std::string &Folder);

/// The commit that the value of `--diff` names.
llvm::Expected<std::string> commitNamed(const std::string &Revision);

/// Writes all files of \p Commit, with those of its submodules, to the absolute
/// path \p Into. Returns the absolute path of the checkout's top.
llvm::Expected<std::string> copyCommit(const std::string &Commit,
                                       const std::string &Into);

/// The tracked files that differ from \p Commit's.
llvm::Expected<std::set<std::string>> changedSince(const std::string &Commit);
/// The files that git neither tracks nor ignores.
llvm::Expected<std::set<std::string>> untrackedFiles();

/// The text of the file \p Path in \p Commit, or "" if the commit has no such
/// file.
llvm::Expected<std::string> textAt(const std::string &Commit,
                                   const std::string &Path);
/// One change in a file: some lines of the commit's text, and the lines that
/// stand in their place now. An empty range has `First` equal to `Last` + 1.
struct Hunk {
  LineRange Old, New;
};

llvm::Expected<std::vector<Hunk>> hunksOf(const std::string &Commit,
                                          const std::string &Path);

} // namespace fep

#endif
