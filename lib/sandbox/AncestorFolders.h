// Stand-ins for the folders above a copy of the work folder, so that a path
// such as `../data/x` still leads somewhere.
//
// The stand-ins hold symbolic links to the real entries. Before a run writes
// through such a link, the link is replaced by a copy of its file, or by a
// folder of further links.

#ifndef FEP_SANDBOX_ANCESTORFOLDERS_H
#define FEP_SANDBOX_ANCESTORFOLDERS_H

#include "sandbox/View.h"
#include <filesystem>

namespace fep {

/// All methods except `holds` may throw `std::filesystem::filesystem_error`.
class AncestorFolders {
public:
  /// \p Root is the stand-in for `/`. It is kept by reference, and the caller
  /// updates it when that folder moves.
  AncestorFolders(const std::filesystem::path &Root, std::string WorkFolder)
      : Root(Root), WorkFolder(std::move(WorkFolder)) {}

  void create() const;
  /// See `View::prepareWrite`.
  bool prepareWrite(const std::string &Path);
  /// Whether a write to \p Path, which is free of links, stays within the
  /// stand-ins.
  bool holds(const std::string &Path) const;
  /// See `View::restore`.
  void restore(FileChanges *Changes);

private:
  /// The real path that \p Path stands for. Empty unless \p Path is below
  /// `Root`, and neither within the copy nor a folder above it.
  std::filesystem::path realOf(const std::string &Path) const;
  std::filesystem::path standIn(const std::filesystem::path &Real) const {
    return Root / Real.relative_path();
  }
  bool isLinked(const std::filesystem::path &Real) const;
  void linkEntries(const std::filesystem::path &Folder) const;
  bool replaceLink(const std::filesystem::path &Real, bool IsLast) const;

  const std::filesystem::path &Root;
  const std::string WorkFolder;
  /// The real names of the paths that the current run may have written.
  PathSet Written;
};

} // namespace fep

#endif
