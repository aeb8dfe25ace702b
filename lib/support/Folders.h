// Replaces the paths of folders by names, so that a text which mentions those
// folders stays the same when they move.

#ifndef FEP_SUPPORT_FOLDERS_H
#define FEP_SUPPORT_FOLDERS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep {

class Folders {
public:
  /// Gives the absolute \p Path the name `<Name>`. Where two named paths match
  /// a text, the longer one wins.
  void name(llvm::StringRef Path, llvm::StringRef Name);

  /// Returns \p Text with each named path replaced by its name.
  std::string portable(llvm::StringRef Text) const;
  /// The reverse of `portable`: replaces each name by its path.
  std::string real(llvm::StringRef Text) const;

private:
  struct Named {
    std::string Path, Name;
  };
  std::vector<Named> All;
};

} // namespace fep

#endif
