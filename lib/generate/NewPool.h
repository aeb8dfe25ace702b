// The pool that `fep generate` writes, and the folder of its files.

#ifndef FEP_GENERATE_NEWPOOL_H
#define FEP_GENERATE_NEWPOOL_H

#include "generate/search/Input.h"
#include <set>

namespace fep {

class NewPool {
public:
  /// Fails if \p Path holds anything but a pool that `fep generate` wrote, or
  /// if it cannot be written. Changes nothing.
  static llvm::Error checkPlace(const std::string &Path);

  /// Makes the folder for the files of the pool \p Path, whose tests will run
  /// in \p WorkFolder.
  static llvm::Expected<std::unique_ptr<NewPool>>
  start(const std::string &Path, const std::string &WorkFolder);

  /// Removes the new files that are not kept. Files that were there before
  /// stay, since another pool may name them.
  ~NewPool();

  const InputFolder &files() const { return Files; }
  /// Keeps the files of \p Given.
  void keep(const Input &Given);

  /// Writes the pool. It starts with a line end, so that it can be appended to
  /// a pool that lacks its last one.
  llvm::Error write(llvm::ArrayRef<std::string> Lines) const;

private:
  NewPool() = default;

  std::string Path;
  InputFolder Files;
  std::set<std::string> Kept;
};

} // namespace fep

#endif
