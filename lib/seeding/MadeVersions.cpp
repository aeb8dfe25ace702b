#include "seeding/MadeVersions.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include <filesystem>

namespace fep {

llvm::Error checkVersionFolder(const std::string &Folder) {
  namespace fs = std::filesystem;
  if (std::error_code Unknown;
      !fs::exists(Folder, Unknown) ||
      (fs::is_directory(Folder, Unknown) && fs::is_empty(Folder, Unknown)))
    return llvm::Error::success();
  return badInput("'" + printable(Folder) + "' exists, and is no empty folder",
                  {"give --make a new folder",
                   "or leave out --make, to run the versions that are there"});
}

llvm::Error writeVersions(const std::string &Folder,
                          llvm::ArrayRef<MadeVersion> All) {
  for (const MadeVersion &Each : All)
    for (const SourceFile &File : Each.Changed) {
      // A file outside the project is found again by the end of its path.
      llvm::StringRef Path = File.Path;
      while (Path.consume_front("../") || Path.consume_front("/")) {
      }
      if (llvm::Error Problem =
              writeFile(Folder + "/" + Each.Name + "/" + Path.str(), File.Text))
        return Problem;
    }
  return llvm::Error::success();
}

Interference interferenceOf(const MadeVersion &Made, const TriedVersion &Tried,
                            llvm::ArrayRef<size_t> Tests) {
  Interference Found;
  for (const size_t Test : Tests) {
    const bool ShowsPart = Made.RevealParts[Test],
               ShowsWhole = isKill(Tried.Verdicts[Test]);
    Found.OfParts += ShowsPart;
    Found.Masked += ShowsPart && !ShowsWhole;
    Found.OnlyWhole += ShowsWhole && !ShowsPart;
  }
  return Found;
}

} // namespace fep
