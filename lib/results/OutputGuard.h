// Keeps a slip on the command line from overwriting a source file, a store, or
// another output of the same command.

#ifndef FEP_RESULTS_OUTPUTGUARD_H
#define FEP_RESULTS_OUTPUTGUARD_H

#include "model/Results.h"
#include "llvm/Support/Error.h"
#include <map>

namespace fep {

class OutputGuard {
public:
  /// Forbids writing \p Path. \p What describes the file for the error, as in
  /// `the pool of tests`.
  void protect(const std::string &Path, std::string What);
  /// Forbids writing the store \p Folder, and the sources, pool, marks and
  /// configuration of its run.
  void protect(const Results &Run, const std::string &Folder);
  /// Reserves \p Path for the output of \p Option. Fails if the path is
  /// protected or already reserved. An empty \p Path always succeeds.
  llvm::Error claim(const std::string &Path, llvm::StringRef Option);

private:
  /// What each file is, by its canonical path.
  std::map<std::string, std::string> Uses;
};

} // namespace fep

#endif
