// Puts a folder back as it was, with the times that build systems go by. Only
// what has changed is copied, so this is far cheaper than building again.

#ifndef FEP_VERIFY_SAVEDTREE_H
#define FEP_VERIFY_SAVEDTREE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <sys/stat.h>

namespace fep {

class SavedTree {
public:
  /// The copies are kept in \p Vault, which is outside \p Folder.
  SavedTree(std::string Folder, std::string Vault)
      : Folder(std::move(Folder)), Vault(std::move(Vault)) {}

  /// Saves the files whose absolute paths are \p Wanted, and their folders, in
  /// addition to those that it has.
  llvm::Error save(llvm::function_ref<bool(const std::string &)> Wanted);
  llvm::Error saveAll() {
    return save([](const std::string &) { return true; });
  }
  void clear();

  /// Leaves just what was saved. It follows no symbolic link. A file that is
  /// written afterwards is newer than all of that.
  llvm::Error restore();

private:
  void removeChanged(const std::string &Below) const;

  std::string Folder, Vault;
  /// By the path below `Folder`, with its first slash. A folder therefore comes
  /// before what it holds.
  std::map<std::string, struct stat> Entries;
};

} // namespace fep

#endif
