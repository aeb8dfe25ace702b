// A folder of faulty versions: `DIR/NAME/` holds the changed files of one.

#ifndef FEP_VERIFY_FAULTYVERSIONS_H
#define FEP_VERIFY_FAULTYVERSIONS_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

struct VersionFolder {
  std::string Path;
  /// In natural order: `v2` is before `v10`.
  std::vector<std::string> Names;
  /// The entries that are no folders. Hidden ones are not listed at all.
  std::vector<std::string> LooseFiles;
};

/// Fails if \p Path has no versions.
llvm::Expected<VersionFolder> listVersions(const std::string &Path);

struct Version {
  /// Those that differ from the program's, by their paths in the project.
  std::vector<SourceFile> Changed;
  /// Text that takes the place of no input. A changed file may include it.
  std::vector<SourceFile> Added;
  /// The names of those, and of files that are no text.
  std::vector<std::string> Unmatched;
};

/// Matches each file of \p Folder with the one of \p Inputs that has its path,
/// or else whose path ends with it. Fails if that is more than one.
llvm::Expected<Version> readVersion(const std::string &Folder,
                                    const Results &Stored,
                                    llvm::ArrayRef<std::string> Inputs);

} // namespace fep

#endif
