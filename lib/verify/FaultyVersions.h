// Reads a folder of faulty versions. `DIR/NAME/` holds the changed files of the
// version NAME.

#ifndef FEP_VERIFY_FAULTYVERSIONS_H
#define FEP_VERIFY_FAULTYVERSIONS_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

struct VersionFolder {
  std::string Path;
  /// The names of the versions, in natural order: `v2` is before `v10`.
  std::vector<std::string> Names;
  /// The entries that are not folders. Hidden entries are in neither list.
  std::vector<std::string> LooseFiles;
};

/// Fails if \p Path has no versions.
llvm::Expected<VersionFolder> listVersions(const std::string &Path);

struct Version {
  /// The version's files that differ from the program's, by their paths in the
  /// project.
  std::vector<SourceFile> Changed;
  /// The text files that replace no file of the program. A changed file may
  /// include them.
  std::vector<SourceFile> Added;
  /// The names of the added files, and of any files that are not text.
  std::vector<std::string> Unmatched;
};

/// The text that the program's file \p Path had in the run, or has now if it
/// was not measured.
llvm::Expected<std::string> originalText(const Results &Stored,
                                         const std::string &Path);

/// Matches each file of \p Folder with the one of \p Inputs that has the same
/// path, or else whose path ends with that path. Fails if several inputs match.
llvm::Expected<Version> readVersion(const std::string &Folder,
                                    const Results &Stored,
                                    llvm::ArrayRef<std::string> Inputs);

} // namespace fep

#endif
