// Names for folders, so that text which holds their paths reads the same after
// they have moved.

#ifndef FEP_SUPPORT_FOLDERS_H
#define FEP_SUPPORT_FOLDERS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep {

class Folders {
public:
  /// Calls the absolute \p Path `<Name>`. Where two fit, the longer wins.
  void name(llvm::StringRef Path, llvm::StringRef Name);

  /// \p Text with names for paths.
  std::string portable(llvm::StringRef Text) const;
  /// Undoes that.
  std::string real(llvm::StringRef Text) const;

private:
  struct Named {
    std::string Path, Name;
  };
  std::vector<Named> All;
};

} // namespace fep

#endif
