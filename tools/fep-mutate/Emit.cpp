#include "Emit.h"

#include "model/Rendering.h"
#include "support/Files.h"
#include <filesystem>
#include <set>

namespace fep {

namespace fs = std::filesystem;

/// Where a file goes when another of the mutant's has taken its name.
static fs::path byPath(const fs::path &File) {
  fs::path Within = "by-path";
  for (const fs::path &Part : File)
    Within /= Part == ".." ? "__" : Part;
  return Within;
}

llvm::Error emit(const Program &Subject, const std::string &Folder) {
  for (const Mutant &M : Subject.Mutants) {
    std::set<fs::path> Taken;
    for (const SourceFile &File : renderStandAlone(Subject, M)) {
      fs::path Name = fs::path(File.Path).filename();
      if (!Taken.insert(Name).second)
        Name = byPath(File.Path);
      if (llvm::Error Problem =
              writeFile(fs::path(Folder) / M.Id / Name, File.Text))
        return Problem;
    }
  }
  return llvm::Error::success();
}

} // namespace fep
