// Keeps a slip on the command line from costing a source, or another report.

#ifndef FEP_FEP_TARGETS_H
#define FEP_FEP_TARGETS_H

#include "model/Results.h"
#include "llvm/Support/Error.h"
#include <map>

namespace fep {

class Targets {
public:
  /// \p What it is, as in `the pool of tests`.
  void protect(const std::string &Path, std::string What);
  /// The store \p Folder, and all that its run was made of.
  void protect(const Results &Run, const std::string &Folder);
  /// Fails if \p Option may not write \p Path, which may be "" for none.
  llvm::Error claim(const std::string &Path, llvm::StringRef Option);

private:
  std::map<std::string, std::string> Uses;
};

} // namespace fep

#endif
