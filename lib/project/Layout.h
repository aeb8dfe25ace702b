// Where a project lies within a workspace, if that is not as usual.
//
// A layout travels as variables in the build's environment. The store keeps
// those, so every later copy of the project is laid out in the same way.

#ifndef FEP_PROJECT_LAYOUT_H
#define FEP_PROJECT_LAYOUT_H

#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace fep {

struct Layout {
  /// The path from a workspace's `src` down to the copy of the checkout, such
  /// as "/app". It leaves room for the files above the checkout that the build
  /// uses (Surroundings.h), and is "" if there are none.
  std::string Nesting;
  /// The folder of the checkout that has the build's own files, or "" for the
  /// top.
  std::string Subfolder;

  static Layout of(llvm::ArrayRef<std::string> Environment);
  /// The `NAME=value` entries from which `of` makes this layout.
  std::vector<std::string> variables() const;

  /// The command that calls `make` in `Subfolder`.
  std::string make() const;
  /// The shell command \p Command, changed to run in `Subfolder`.
  std::string inSubfolder(const std::string &Command) const;
  /// `Subfolder` as a word for the shell.
  std::string subfolderWord() const;
};

} // namespace fep

#endif
