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
  llvm::Expected<Suite> (*FindTests)(const Workspace &);
};

/// In the order in which they are tried.
llvm::ArrayRef<BuildSystem> buildSystems();
std::vector<std::string> buildSystemNames();
std::vector<const BuildSystem *> detectBuildSystems(const std::string &Folder);

/// The tests of `make check`, or else of `make test`, in \p Folder.
llvm::Expected<Suite> findMakeTests(const Workspace &In,
                                    const std::string &Folder = ".");

} // namespace fep

#endif
