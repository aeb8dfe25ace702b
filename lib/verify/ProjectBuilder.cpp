#include "model/Rendering.h"
#include "project/Mirror.h"
#include "project/Workspace.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "verify/Builder.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;

class ProjectBuilder final : public Builder {
public:
  explicit ProjectBuilder(const BuilderSetup &Setup)
      : Stored(Setup.Stored), Subject(Stored.Subject),
        In(Setup.Home, Setup.Home + "/log", Stored.From.Built.Environment,
           Setup.Jobs) {}

  llvm::Error setUp(Flavor Kind) {
    const std::string &Checkout = Stored.From.Project;
    if (llvm::Error Problem =
            listCheckout(Checkout,
                         fs::path(Stored.From.WorkFolder).parent_path())
                .moveInto(Files))
      return Problem;
    if (llvm::Error Problem = mirror(Checkout, In.sources(), Files, {}))
      return Problem;
    for (const SourceFile &File : Subject.Files)
      if (llvm::Error Problem = write(File))
        return Problem;
    std::vector<std::string> Flags = flagsOf(Kind);
    if (Kind == Flavor::Sanitized || Kind == Flavor::RaceChecked) {
      // A sanitizer's runtime is linked into programs alone, perhaps as C++.
      Flags.emplace_back("-Wl,-z,undefs");
      if (llvm::Error Problem = In.setCxxCompiler(Stored.From.Compiler, Flags))
        return Problem;
    }
    Flags.push_back("-fpass-plugin=" + resourcePath("FepCases.so"));
    if (llvm::Error Problem = In.setCompiler(Stored.From.Compiler, Flags))
      return Problem;
    for (const std::string &Command : Stored.From.Built.Configure)
      if (llvm::Error Problem = In.configure(Command))
        return Problem;
    return llvm::Error::success();
  }

  llvm::Expected<Binary> build(const Mutant *M, const std::string &) override {
    std::vector<SourceFile> Changed;
    if (M)
      Changed = renderStandAlone(Subject, *M);
    std::set<std::string> Stale = std::exchange(Mutated, {});
    for (const SourceFile &File : Changed)
      Mutated.insert(File.Path);
    Stale.insert(Mutated.begin(), Mutated.end());
    // A Makefile written by hand may not know what includes what.
    for (const Compilation &Unit : Subject.Compilations)
      if (llvm::any_of(Stale, std::bind_front(&Compilation::reads, &Unit)))
        Stale.insert(Unit.File);
    for (const std::string &Path : Stale) {
      const auto Own = std::ranges::find(Changed, Path, &SourceFile::Path);
      if (llvm::Error Problem =
              write(Own == Changed.end() ? *Subject.file(Path) : *Own))
        return Problem;
    }

    for (const std::string &Command : Stored.From.Built.Build) {
      llvm::Expected<CommandResult> Result = In.attempt(Command);
      if (!Result)
        return Result.takeError();
      if (!Result->Succeeded)
        return Binary{{}, Result->Messages};
    }
    return Binary{In.root(), {}};
  }

  size_t capacity() const override { return 1; }

  std::string shownAt(const std::string &Path) const override {
    // Any other path could lead out of the copy.
    return Files.contains(Path) ? In.sources() + "/" + Path
                                : In.root() + "/unlisted";
  }

private:
  /// A generated file is left to the build.
  llvm::Error write(const SourceFile &File) const {
    return Files.contains(File.Path)
               ? writeFile(In.sources() + "/" + File.Path, File.Text)
               : llvm::Error::success();
  }

  const Results &Stored;
  const Program &Subject;
  const Workspace In;
  Listing Files;
  /// The files that hold the last mutant.
  std::set<std::string> Mutated;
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
