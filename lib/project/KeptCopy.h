// The workspace that a store keeps from run to run: when its build can be used
// again, and what must be copied to it first.

#ifndef FEP_PROJECT_KEPTCOPY_H
#define FEP_PROJECT_KEPTCOPY_H

#include "project/Mirror.h"
#include <vector>

namespace fep {

/// How a workspace was built.
struct BuildNote {
  std::string System;
  /// Of all that makes the old build useless if it changes.
  std::string Key;
  std::vector<std::string> Configure;
  /// The absolute paths of make's targets that are tests.
  std::vector<std::string> TestTargets = {};
};

/// Each has a workspace of its own.
enum class BuildKind : uint8_t { Mutants, Histories, Diff };

/// Those of the store at the absolute path \p Store.
std::vector<std::string> workspacesOf(const std::string &Store);

class KeptCopy {
public:
  /// Both paths are absolute.
  KeptCopy(std::string Checkout, std::string Store, BuildKind Kind);

  /// Lists the checkout, and recalls the last build that succeeded.
  llvm::Error read();

  const std::string &root() const { return Root; }
  /// A file that is written after each build.
  std::string stamp() const { return Root + "/memory"; }
  const Listing &files() const { return Now; }
  /// Empty if there is no build to update.
  const BuildNote &last() const { return Last; }

  /// Whether the checkout has new results of the user's own build, which would
  /// pass for those of a build in \p Sources.
  bool hasForeignResults(const std::string &Sources) const;

  /// Empties the workspace.
  llvm::Error startAfresh();
  /// Copies what changed to \p Sources. Returns whether that is more than code.
  /// A build that does not \p KnowIncludes gets all the code if any changed.
  llvm::Expected<bool> update(const std::string &Sources,
                              bool KnowIncludes) const;
  llvm::Error remember(const BuildNote &Built) const;
  /// Has the next run start afresh, unless this one gets to `remember`.
  void forget() const;

private:
  std::string Checkout, Store, Root;
  Listing Now, Before;
  BuildNote Last;
};

} // namespace fep

#endif
