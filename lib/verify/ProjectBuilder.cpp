#include "model/CompilerFlags.h"
#include "model/Rendering.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "verify/ProjectCopy.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// A generator that the build runs may hang once it is changed. This is how
/// many times the limit for one test a build may take.
constexpr double BuildTimeFactor = 20;

class ProjectBuilder final : public Builder {
public:
  explicit ProjectBuilder(const BuilderSetup &Setup)
      : Stored(Setup.Stored), Copy(Stored, Setup.Home, Setup.Jobs) {}

  llvm::Error setUp(Flavor Kind) {
    if (llvm::Error Problem = Copy.setUp())
      return Problem;
    return Copy.setFlavor(Kind, pluginFlag("FepCases"));
  }

  llvm::Expected<Binary> build(const Mutant *M,
                               const std::string &Folder) override {
    return buildWith(M ? renderStandAlone(Stored.Subject, *M)
                       : std::vector<SourceFile>(),
                     Folder);
  }

  llvm::Expected<Binary> buildWith(llvm::ArrayRef<SourceFile> Changed,
                                   const std::string &) override {
    for (const std::string &Path : std::exchange(Added, {}))
      removeTree(Copy.placeOf(Path));
    std::set<std::string> Stale = std::exchange(Mutated, {});
    for (const SourceFile &File : Changed)
      Mutated.insert(File.Path);
    Stale.insert(Mutated.begin(), Mutated.end());
    Copy.addReaders(Stale);
    for (const std::string &Path : Stale) {
      const auto *Own = std::ranges::find(Changed, Path, &SourceFile::Path);
      if (llvm::Error Problem =
              Own == Changed.end() ? Copy.writeOriginal(Path) : write(*Own))
        return Problem;
    }

    for (const std::string &Command : Stored.From.Built.Build) {
      llvm::Expected<CommandResult> Result =
          Copy.build(Command, BuildTimeFactor * Stored.From.Caps.TimeoutSeconds,
                     /*MayDownload=*/Changed.empty());
      if (!Result)
        return Result.takeError();
      if (Result->WasStopped)
        return Binary{{}, "error: the build does not end"};
      if (!Result->Succeeded)
        return Binary{{}, Result->Messages};
    }
    return Binary{Copy.workspace().root(), {}};
  }

  llvm::Expected<std::vector<std::string>> listInputs() override {
    std::vector<std::string> Paths;
    for (const std::string &Path : llvm::make_first_range(Copy.files()))
      if (Copy.isPlainFile(Path))
        Paths.push_back(Path);
    return Paths;
  }

  size_t capacity() const override { return 1; }

  std::string shownAt(const std::string &Path) const override {
    // Any other path could lead out of the copy.
    return Copy.files().contains(Path) ? Copy.placeOf(Path)
                                       : Copy.workspace().root() + "/unlisted";
  }

private:
  /// A generated file is left to the build.
  llvm::Error write(const SourceFile &File) {
    const std::string Place = Copy.placeOf(File.Path);
    if (!Copy.files().contains(File.Path)) {
      if (Stored.Subject.file(File.Path) || !isVacant(Place))
        return llvm::Error::success();
      Added.insert(File.Path);
    }
    return writeFile(Place, File.Text);
  }

  /// Whether \p Place is free, and inside the copy of the checkout.
  bool isVacant(const std::string &Place) const {
    std::error_code Absent;
    return !fs::exists(fs::symlink_status(Place, Absent)) &&
           fs::weakly_canonical(Place, Absent)
               .native()
               .starts_with(Copy.placeOf(""));
  }

  const Results &Stored;
  ProjectCopy Copy;
  /// The files that hold the last change, and those of them that are new.
  std::set<std::string> Mutated, Added;
};

} // namespace

llvm::Expected<std::unique_ptr<Builder>>
makeProjectBuilder(const BuilderSetup &Setup) {
  auto Made = std::make_unique<ProjectBuilder>(Setup);
  if (llvm::Error Problem = Made->setUp(Setup.Kind))
    return Problem;
  return Made;
}

} // namespace fep
