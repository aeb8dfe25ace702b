// Manages the workspace that a store keeps from run to run. Tells whether its
// build can be used again, and copies the checkout's changes to it first.

#ifndef FEP_PROJECT_KEPTCOPY_H
#define FEP_PROJECT_KEPTCOPY_H

#include "model/Program.h"
#include "project/Mirror.h"
#include <vector>

namespace fep {

/// How a workspace was built.
struct BuildNote {
  std::string System;
  /// A text made of all the settings whose change makes the old build useless.
  std::string Key;
  std::vector<std::string> Configure;
  /// The absolute paths of make's targets that are tests.
  std::vector<std::string> TestTargets = {};
  /// The build has come to its end and found tests, now or before an update. If
  /// not, it is configured, and was cut short after that.
  bool HasSucceeded = false;
};

/// What a build is for. Each kind has a workspace of its own.
enum class BuildKind : uint8_t { Mutants, Histories };

/// The workspaces that exist for the store at the absolute path \p Store.
std::vector<std::string> workspacesOf(const std::string &Store);

class KeptCopy {
public:
  /// Both paths are absolute.
  KeptCopy(std::string Checkout, std::string Store, BuildKind Kind);

  /// Lists the checkout with its surroundings, and recalls the last build. The
  /// copy will have \p Replacements, which must outlive this object, in place
  /// of the files of the same paths.
  llvm::Error read(llvm::ArrayRef<SourceFile> Replacements);

  const std::string &root() const { return Root; }
  /// The path of the file that `remember` writes after each build.
  std::string stamp() const { return Root + "/memory"; }
  const Listing &files() const { return Now; }
  /// How the last build was made. The note is empty if there is no build to
  /// update.
  const BuildNote &last() const { return Last; }

  /// Whether the user has built in the checkout since the last run. Copied to
  /// \p Sources, the files of that build would pass for results of fep's own.
  bool hasForeignResults(const std::string &Sources) const;

  /// Empties the workspace.
  llvm::Error startAfresh();
  /// Copies the changed files to \p Sources. Returns whether a file is new, or
  /// more than source code changed, so that the build must be configured again.
  ///
  /// Unless \p KnowIncludes, a change to any source file copies them all, so
  /// that the build makes everything again; see ObjectReuse.h.
  llvm::Expected<bool> update(const std::string &Sources,
                              bool KnowIncludes) const;
  /// Records a build that is configured, for the next run's `read`.
  llvm::Error remember(const BuildNote &Built) const;
  /// Makes the next run start afresh, unless this run goes on to call
  /// `remember`.
  void forget() const;

private:
  std::string Checkout, Store, Root;
  Listing Now, Before;
  llvm::ArrayRef<SourceFile> Replaced;
  BuildNote Last;
};

} // namespace fep

#endif
