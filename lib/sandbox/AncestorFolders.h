// The folders above a copy of the work folder, so that `../data/x` still leads
// somewhere.
//
// They hold links to the real entries. Before a run writes through such a link,
// the link gives way to a copy of its file, or to a folder of further links.

#ifndef FEP_SANDBOX_ANCESTORFOLDERS_H
#define FEP_SANDBOX_ANCESTORFOLDERS_H

#include "sandbox/View.h"
#include <filesystem>

namespace fep {

/// All of its methods but `holds` may throw
/// `std::filesystem::filesystem_error`.
class AncestorFolders {
public:
  /// \p Root stands for `/`. Its owner keeps it up to date if it moves.
  AncestorFolders(const std::filesystem::path &Root, std::string WorkFolder)
      : Root(Root), WorkFolder(std::move(WorkFolder)) {}

  void create() const;
  /// See `View::prepareWrite`.
  bool prepareWrite(const std::string &Path);
  /// Whether a write to \p Path, which is free of links, stays among these.
  bool holds(const std::string &Path) const;
  /// See `View::restore`.
  void restore(FileChanges *Changes);

private:
  /// What \p Path stands for. Empty unless it is beside the copy.
  std::filesystem::path realOf(const std::string &Path) const;
  std::filesystem::path standIn(const std::filesystem::path &Real) const {
    return Root / Real.relative_path();
  }
  bool isLinked(const std::filesystem::path &Real) const;
  void linkEntries(const std::filesystem::path &Folder) const;
  bool replaceLink(const std::filesystem::path &Real, bool IsLast) const;

  const std::filesystem::path &Root;
  const std::string WorkFolder;
  /// By their real names.
  PathSet Written;
};

} // namespace fep

#endif
