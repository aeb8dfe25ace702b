// The view of a build whose worker may not mount anything. It works on the real
// workspace, and only Landlock and the guard of writes keep it there.

#include "sandbox/View.h"
#include "support/Error.h"
#include <sys/stat.h>

namespace fep {
namespace {

class InPlaceView : public View {
public:
  explicit InPlaceView(const ViewSetup &Setup) : Setup(Setup) {}

  llvm::Error setUp() {
    for (const std::string &Folder : {Setup.Home, Temporary})
      if (mkdir(Folder.c_str(), S_IRWXU) != 0)
        return systemError("make '" + Folder + "'");
    if (chdir(Setup.WorkFolder.c_str()) != 0)
      return systemError("enter '" + Setup.WorkFolder + "'");
    return Setup.rulesetFor(ownFolders()).moveInto(Ruleset);
  }

  void adapt(Launch &How, Test &T) const override {
    redirectTemporaries(How, T, Temporary);
    // The home folder is closed, and most tools take this for their caches.
    How.Environment.push_back("XDG_CACHE_HOME=" + Temporary);
  }

  llvm::Error restore(FileChanges *) override { return llvm::Error::success(); }
  const std::string &exchangeFolder() const override { return Temporary; }

  PathSet ownFolders() const override {
    PathSet Folders = Setup.Kept;
    Folders.insert(Temporary);
    return Folders;
  }

  int ruleset() const override { return *Ruleset; }

private:
  const ViewSetup &Setup;
  const std::string Temporary = Setup.Home + "/tmp";
  Descriptor Ruleset;
};

} // namespace

llvm::Expected<std::unique_ptr<View>> makeInPlaceView(const ViewSetup &Setup) {
  auto Result = std::make_unique<InPlaceView>(Setup);
  if (llvm::Error Problem = Result->setUp())
    return Problem;
  return Result;
}

} // namespace fep
