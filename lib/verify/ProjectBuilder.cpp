#include "model/Language.h"
#include "model/Rendering.h"
#include "project/Mirror.h"
#include "project/Workspace.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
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

  llvm::Expected<Binary> build(const Mutant *M,
                               const std::string &Folder) override {
    return buildWith(
        M ? renderStandAlone(Subject, *M) : std::vector<SourceFile>(), Folder);
  }

  llvm::Expected<Binary> buildWith(llvm::ArrayRef<SourceFile> Changed,
                                   const std::string &) override {
    for (const std::string &Path : std::exchange(Added, {}))
      removeTree(In.sources() + "/" + Path);
    std::set<std::string> Stale = std::exchange(Mutated, {});
    for (const SourceFile &File : Changed)
      Mutated.insert(File.Path);
    Stale.insert(Mutated.begin(), Mutated.end());
    addReaders(Stale);
    for (const std::string &Path : Stale) {
      const auto *Own = std::ranges::find(Changed, Path, &SourceFile::Path);
      if (llvm::Error Problem =
              Own == Changed.end() ? restore(Path) : write(*Own))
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

  llvm::Expected<std::vector<std::string>> listInputs() override {
    std::vector<std::string> Paths;
    for (const std::string &Path : llvm::make_first_range(Files))
      if (isPlainFile(Path))
        Paths.push_back(Path);
    return Paths;
  }

  size_t capacity() const override { return 1; }

  std::string shownAt(const std::string &Path) const override {
    // Any other path could lead out of the copy.
    return Files.contains(Path) ? In.sources() + "/" + Path
                                : In.root() + "/unlisted";
  }

private:
  /// A link may lead out of the copy.
  bool isPlainFile(const std::string &Path) const {
    std::error_code Absent;
    return fs::is_regular_file(
        fs::symlink_status(In.sources() + "/" + Path, Absent));
  }

  /// A Makefile written by hand may not know what includes what.
  void addReaders(std::set<std::string> &Stale) const {
    if (!llvm::all_of(Stale, std::bind_front(&Program::file, &Subject)))
      for (const std::string &Path : llvm::make_first_range(Files))
        if (isSourceCode(Path) && isPlainFile(Path))
          Stale.insert(Path);
    for (const Compilation &Unit : Subject.Compilations)
      if (llvm::any_of(Stale, std::bind_front(&Compilation::reads, &Unit)))
        Stale.insert(Unit.File);
  }

  /// A generated file is left to the build.
  llvm::Error write(const SourceFile &File) {
    const std::string Copy = In.sources() + "/" + File.Path;
    if (!Files.contains(File.Path)) {
      if (Subject.file(File.Path) || !isVacant(Copy))
        return llvm::Error::success();
      Added.insert(File.Path);
    }
    return writeFile(Copy, File.Text);
  }

  /// Nothing is at \p Copy, and it is inside the copy of the checkout.
  bool isVacant(const std::string &Copy) const {
    std::error_code Absent;
    return !fs::exists(fs::symlink_status(Copy, Absent)) &&
           fs::weakly_canonical(Copy, Absent)
               .native()
               .starts_with(In.sources() + "/");
  }

  llvm::Error restore(const std::string &Path) {
    if (const SourceFile *Measured = Subject.file(Path))
      return write(*Measured);
    if (!Files.contains(Path))
      return llvm::Error::success();
    llvm::Expected<std::string> Text =
        readFile(Stored.From.Project + "/" + Path);
    return Text ? write({Path, *Text}) : Text.takeError();
  }

  const Results &Stored;
  const Program &Subject;
  const Workspace In;
  Listing Files;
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
