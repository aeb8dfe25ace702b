// What a checkout itself says. A build that writes the same has not taken it
// from a listing of the environment, and its tests may depend on it.

#ifndef FEP_PROJECT_CHECKOUTTEXT_H
#define FEP_PROJECT_CHECKOUTTEXT_H

#include "project/Mirror.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

class CheckoutText {
public:
  /// \p Files are those of \p Folder. \p Settings is all else that the build is
  /// told, and counts as a build file.
  CheckoutText(std::string Folder, const Listing &Files, std::string Settings);

  /// Whether some file has just these \p Bytes.
  bool hasCopyOf(llvm::StringRef Bytes) const;
  /// How often \p Text occurs in build files. Those are all files but documents
  /// and hidden ones, such as those of a CI service.
  size_t countInBuildFiles(llvm::StringRef Text) {
    return occurrencesOf(Text).InBuildFiles;
  }
  /// Whether \p Text occurs in any file.
  bool contains(llvm::StringRef Text) { return occurrencesOf(Text).InAll > 0; }

private:
  struct Occurrences {
    size_t InBuildFiles = 0, InAll = 0;
  };
  Occurrences occurrencesOf(llvm::StringRef Text);

  const std::string Folder, Settings;
  /// The relative paths of the regular files.
  std::multimap<uint64_t, std::string> BySize;
  llvm::StringMap<Occurrences> Searched;
};

} // namespace fep

#endif
