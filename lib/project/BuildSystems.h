// The build systems that fep knows: how each is detected, configured and built,
// and how its tests are found.
//
// To add a build system, add an entry to the table in `buildSystems`, in
// BuildSystems.cpp. Detection and the key `build-system` of fep.toml both
// follow that table. If the system has a test runner of its own, see Runners.h.
//
// The commands run in a workspace's copy of the checkout. They name no absolute
// path, so they serve in any workspace.

#ifndef FEP_PROJECT_BUILDSYSTEMS_H
#define FEP_PROJECT_BUILDSYSTEMS_H

#include "project/Runners.h"

namespace fep {

struct BuildSystem {
  /// The system's name, as fep.toml spells it.
  const char *Name;
  /// A checkout uses this system if it has one of these files.
  std::vector<const char *> Signs;
  /// Returns the shell command that configures the build, or "" if there is no
  /// such step. \p Options are the user's, already quoted for a shell.
  std::string (*Configure)(const Layout &, const std::string &Options);
  /// Is called after configuring. Returns a command that switches the tests on,
  /// or "" if none is needed.
  llvm::Expected<std::string> (*EnableTests)(const Workspace &);
  /// Returns the shell commands that build. They should use `$FEP_JOBS`.
  std::vector<std::string> (*Build)(const Workspace &);
  /// Is called after the build, and lists the tests; see Runners.h.
  llvm::Expected<FoundTests> (*FindTests)(const Workspace &);
  /// The system rebuilds a file when a header that it includes changes. A
  /// Makefile written by hand may not.
  bool KnowsIncludes = false;
  /// The system builds in `../out`, apart from the sources.
  bool HasBuildFolder = false;
  /// If set, is called after configuring, and tells whether a build could give
  /// no test. Another system is then tried without one.
  bool (*LacksTests)(const Workspace &) = nullptr;
};

/// The folders in which a project may keep a separate build for its tests.
inline constexpr const char *TestFolders[] = {"test", "tests"};

/// The absolute path of `../out`; see `HasBuildFolder`.
std::string buildFolderOf(const Workspace &In);

/// The calls of `make` that build: one for the top, if that has a Makefile, and
/// one for `Layout::Subfolder`.
std::vector<std::string> makeCommands(const Workspace &In);

/// All the systems, in the order in which they are tried.
llvm::ArrayRef<BuildSystem> buildSystems();
std::vector<std::string> buildSystemNames();
/// The systems whose `Signs` are in \p Folder, in the order of the table.
std::vector<const BuildSystem *> detectBuildSystems(const std::string &Folder);

/// Which of the targets `check`, `test` and `tests` the Makefile has, in that
/// order.
llvm::Expected<std::vector<std::string>> testTargets(const Workspace &In);
/// The first of those targets, and `test` too if `check` has just that
/// prerequisite.
llvm::Expected<std::vector<std::string>>
targetsLeftToTrace(const Workspace &In);

} // namespace fep

#endif
