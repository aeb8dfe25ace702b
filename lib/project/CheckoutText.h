// Searches the text of a checkout, for the scrubber (Scrubber.h). If a build
// writes a text that the checkout has too, it need not have come from the
// environment. The tests may depend on such a text, so it must not be scrubbed.

#ifndef FEP_PROJECT_CHECKOUTTEXT_H
#define FEP_PROJECT_CHECKOUTTEXT_H

#include "project/Mirror.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

class CheckoutText {
public:
  /// \p Files lists the checkout in \p Folder. \p Settings is all else that the
  /// build is told, and is searched as one more build file.
  CheckoutText(std::string Folder, const Listing &Files, std::string Settings);

  /// Whether some file of the checkout consists of exactly these \p Bytes.
  bool hasCopyOf(llvm::StringRef Bytes) const;
  /// How often \p Text occurs in build files. Here every file counts as one,
  /// except for documents and hidden files, such as those of a CI service.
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
  /// The relative paths of the regular files, by their sizes.
  std::multimap<uint64_t, std::string> BySize;
  llvm::StringMap<Occurrences> Searched;
};

} // namespace fep

#endif
