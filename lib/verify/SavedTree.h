// Saves a folder and puts it back as it was, with the modification times that
// build systems go by. Only what has changed is copied back, so this is far
// cheaper than building again.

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

  /// Saves each file whose absolute path \p Wanted accepts, and its folders.
  /// Files that were saved earlier stay saved.
  llvm::Error save(llvm::function_ref<bool(const std::string &)> Wanted);
  llvm::Error saveAll() {
    return save([](const std::string &) { return true; });
  }
  void clear();

  /// Restores what was saved, and removes all else. It follows no symbolic
  /// link. A file that is written afterwards is newer than every restored file.
  llvm::Error restore();

private:
  void removeChanged(const std::string &Below) const;

  std::string Folder, Vault;
  /// The status of each saved entry, by its path below `Folder`, with a leading
  /// slash. A folder therefore comes before what it holds.
  std::map<std::string, struct stat> Entries;
};

} // namespace fep

#endif
