// The build systems that fep knows. Their commands run in a workspace's copy of
// the checkout, and name no absolute path, so they serve in any workspace.

#ifndef FEP_PROJECT_BUILDSYSTEMS_H
#define FEP_PROJECT_BUILDSYSTEMS_H

#include "project/Runners.h"

namespace fep {

struct BuildSystem {
  /// As fep.toml spells it.
  const char *Name;
  /// A checkout has the system if it has one of these files.
  std::vector<const char *> Signs;
  /// The command that configures, or "". \p Options are quoted for a shell.
  std::string (*Configure)(const std::string &Options);
  /// Once it is configured, a command that switches the tests on, or "".
  llvm::Expected<std::string> (*EnableTests)(const Workspace &);
  const char *Build;
  llvm::Expected<FoundTests> (*FindTests)(const Workspace &);
  /// A Makefile written by hand may not know what includes what.
  bool KnowsIncludes = false;
  /// It builds in `../out`, apart from the sources.
  bool HasBuildFolder = false;
};

/// In the order in which they are tried.
llvm::ArrayRef<BuildSystem> buildSystems();
std::vector<std::string> buildSystemNames();
std::vector<const BuildSystem *> detectBuildSystems(const std::string &Folder);

/// Those of `check`, `test` and `tests` that the Makefile has, in that order.
llvm::Expected<std::vector<std::string>> testTargets(const Workspace &In);

} // namespace fep

#endif
