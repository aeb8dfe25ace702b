#include "verify/Builder.h"

#include "model/CompilerFlags.h"
#include "model/Language.h"
#include "model/Rendering.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <set>

namespace fep {

namespace fs = std::filesystem;

static std::string numbered(const std::string &Folder, size_t Index,
                            const char *Extension) {
  return fmt::format("{}/{}.{}", Folder, Index, Extension);
}

static fs::path withoutLinks(const fs::path &Path) {
  std::error_code Unreadable;
  const fs::path Real = fs::weakly_canonical(Path, Unreadable);
  return Unreadable ? Path : Real;
}

/// The virtual file system matches paths by their spelling.
static std::set<std::string> spellingsOf(const Compilation &Unit,
                                         llvm::StringRef Path) {
  std::set<std::string> Spellings;
  const auto Add =
      [&, Directory = withoutLinks(Unit.Directory)](const std::string &Name) {
        Spellings.insert((Directory / Name).lexically_normal());
      };
  if (Unit.File == Path)
    Add(Unit.Input);
  for (const IncludedFile &File : Unit.Includes)
    if (File.Path == Path)
      Add(File.Name);
  return Spellings;
}

namespace {

/// The files that differ from the original's in the compilation at this index.
using Changes = llvm::function_ref<std::vector<SourceFile>(size_t Unit)>;

class ProgramBuilder final : public Builder {
public:
  explicit ProgramBuilder(const BuilderSetup &Setup)
      : Stored(Setup.Stored), Kind(Setup.Kind), LinkFlags(Setup.LinkFlags),
        Home(Setup.Home) {}

  llvm::Error setUp() { return buildIn(Home, nullptr).moveInto(Original); }

  llvm::Expected<Binary> build(const Mutant *M,
                               const std::string &Folder) override {
    if (!M || Original.Path.empty())
      return Original;
    return buildIn(Folder, [&](size_t Unit) {
      return renderStandAlone(Stored.Subject, *M, Unit);
    });
  }

  llvm::Expected<Binary> buildWith(llvm::ArrayRef<SourceFile> Files,
                                   const std::string &Folder) override {
    return buildIn(Folder, [&](size_t) { return Files.vec(); });
  }

  llvm::Expected<std::vector<std::string>> listInputs() override;

  size_t capacity() const override { return 32; }

  std::string shownAt(const std::string &Path) const override {
    return fmt::format("{}/{}/{}", Home,
                       Stored.Subject.file(Path) - Stored.Subject.Files.data(),
                       fs::path(Path).filename().native());
  }

private:
  /// \p ChangesTo is null for the original.
  llvm::Expected<Binary> buildIn(const std::string &Folder,
                                 Changes ChangesTo) const;
  llvm::Error writeSources(size_t Unit, const std::string &Folder,
                           llvm::ArrayRef<SourceFile> Changed) const;
  std::vector<std::string> compileCommand(size_t Unit,
                                          const std::string &Folder) const;
  std::vector<std::string> linkCommand(llvm::ArrayRef<std::string> Objects,
                                       const std::string &Program) const;

  const Results &Stored;
  Flavor Kind;
  llvm::ArrayRef<std::string> LinkFlags;
  /// The original's folder, whose objects the mutants share.
  std::string Home;
  Binary Original;
  /// The spellings of each input that is not measured, once they are listed.
  std::multimap<std::string, std::string> Unmeasured;
};

} // namespace

llvm::Expected<std::unique_ptr<Builder>>
makeProgramBuilder(const BuilderSetup &Setup) {
  auto Made = std::make_unique<ProgramBuilder>(Setup);
  if (llvm::Error Problem = Made->setUp())
    return Problem;
  return Made;
}

llvm::Error
ProgramBuilder::writeSources(size_t Unit, const std::string &Folder,
                             llvm::ArrayRef<SourceFile> Changed) const {
  llvm::vfs::YAMLVFSWriter Overlay;
  Overlay.setUseExternalNames(false);
  for (const auto &[Index, File] : llvm::enumerate(Stored.Subject.Files)) {
    std::string Copy = shownAt(File.Path);
    if (const auto *Other =
            std::ranges::find(Changed, File.Path, &SourceFile::Path);
        Other != Changed.end()) {
      Copy = fmt::format("{}/{}.{}.text", Folder, Unit, Index);
      if (llvm::Error Problem = writeFile(Copy, Other->Text))
        return Problem;
    }
    for (const std::string &Spelling :
         spellingsOf(Stored.Subject.Compilations[Unit], File.Path))
      Overlay.addFileMapping(Spelling, Copy);
  }
  for (const auto &[Index, File] : llvm::enumerate(Changed)) {
    if (Stored.Subject.file(File.Path))
      continue;
    const std::string Copy = fmt::format("{}/{}.{}.more", Folder, Unit, Index);
    if (llvm::Error Problem = writeFile(Copy, File.Text))
      return Problem;
    std::set<std::string> Spellings = {
        (withoutLinks(Stored.From.Project) / File.Path).lexically_normal()};
    for (const auto &Known :
         llvm::make_range(Unmeasured.equal_range(File.Path)))
      Spellings.insert(Known.second);
    for (const std::string &Spelling : Spellings)
      Overlay.addFileMapping(Spelling, Copy);
  }
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  Overlay.write(Stream);
  return writeFile(numbered(Folder, Unit, "yaml"), Text);
}

std::vector<std::string>
ProgramBuilder::compileCommand(size_t Unit, const std::string &Folder) const {
  const Compilation &How = Stored.Subject.Compilations[Unit];
  // Clang takes the spelling of its directory from PWD.
  std::vector<std::string> Command = {
      "env", "PWD=" + withoutLinks(How.Directory).string(),
      Stored.From.Compiler, ZeroLocalsFlag};
  llvm::append_range(Command, How.Flags);
  llvm::append_range(Command, flagsOf(Kind));
  const auto Show = [&](const std::string &Name, const std::string &Path) {
    if (Kind == Flavor::Debugged && Stored.Subject.file(Path))
      Command.push_back("-fdebug-prefix-map=" + Name + "=" + shownAt(Path));
  };
  Show(How.Input, How.File);
  for (const IncludedFile &File : How.Includes)
    Show(File.Name, File.Path);
  Command.insert(Command.end(),
                 {"-ivfsoverlay", numbered(Folder, Unit, "yaml"), "-c",
                  How.Input, "-o", numbered(Folder, Unit, "o")});
  return Command;
}

std::vector<std::string>
ProgramBuilder::linkCommand(llvm::ArrayRef<std::string> Objects,
                            const std::string &Program) const {
  std::vector<std::string> Command = {Stored.From.Compiler, "-w", "-o",
                                      Program};
  llvm::append_range(Command, Objects);
  llvm::append_range(Command, Stored.From.Flags);
  llvm::append_range(Command, LinkFlags);
  llvm::append_range(Command, flagsOf(Kind));
  if (llvm::any_of(Stored.Subject.Compilations, [](const Compilation &Unit) {
        return languageOf(Unit.Input) == Language::Cxx;
      }))
    Command.emplace_back(CxxLibrary);
  if (Kind == Flavor::Sanitized || Kind == Flavor::Poisoned)
    Command.insert(Command.end(),
                   {resourcePath("libfep-checked.a"),
                    "-Wl,--wrap=__ctype_b_loc,--wrap=__ctype_tolower_loc,"
                    "--wrap=__ctype_toupper_loc,--wrap=main"});
  if (Kind == Flavor::Traced)
    Command.push_back(resourcePath("libfep-impact.a"));
  Command.emplace_back("-lm");
  if (hasSanitizer(Kind))
    std::erase(Command, "-static");
  else if (Stored.From.LinkedStatically)
    Command.emplace_back("-static");
  return Command;
}

/// The store lacks the headers that hold no code, so the compiler is asked.
llvm::Expected<std::vector<std::string>> ProgramBuilder::listInputs() {
  std::map<fs::path, std::string> Paths;
  const fs::path Project = withoutLinks(Stored.From.Project);
  for (const SourceFile &File : Stored.Subject.Files)
    Paths[withoutLinks(Project / File.Path)] = File.Path;
  for (const auto &[Unit, How] : llvm::enumerate(Stored.Subject.Compilations)) {
    std::vector<std::string> Command = compileCommand(Unit, Home);
    const std::string Rule = Command.back() = numbered(Home, Unit, "d");
    Command.insert(Command.end(), {"-MM", "-MT", "unit"});
    // Plain assembly includes nothing, and gets no rule.
    if (llvm::Error Problem = writeFile(Rule, ""))
      return Problem;
    if (llvm::Error Problem = runCommand(Command, How.Directory).takeError())
      return Problem;
    llvm::Expected<std::string> Text = readFile(Rule);
    if (!Text)
      return Text.takeError();
    llvm::BumpPtrAllocator Memory;
    llvm::StringSaver Saver(Memory);
    llvm::SmallVector<const char *> Words = {How.Input.c_str()};
    llvm::cl::TokenizeGNUCommandLine(*Text, Saver, Words);
    for (const llvm::StringRef Word : Words) {
      if (Word == "unit:" || Word == "\n")
        continue;
      const fs::path Spelled = withoutLinks(How.Directory) / Word.str();
      const fs::path Real = withoutLinks(Spelled);
      const std::string &Path =
          Paths.emplace(Real, Real.lexically_relative(Project)).first->second;
      if (!Stored.Subject.file(Path))
        Unmeasured.emplace(Path, Spelled.lexically_normal());
    }
  }
  const auto Listed = llvm::make_second_range(Paths);
  return std::vector<std::string>(Listed.begin(), Listed.end());
}

llvm::Expected<Binary> ProgramBuilder::buildIn(const std::string &Folder,
                                               Changes ChangesTo) const {
  if (llvm::sys::fs::create_directory(Folder))
    return systemError("make the folder '" + Folder + "'");
  if (!ChangesTo)
    for (const SourceFile &File : Stored.Subject.Files)
      if (llvm::Error Problem = writeFile(shownAt(File.Path), File.Text))
        return Problem;

  std::vector<std::pair<std::vector<std::string>, std::string>> Steps;
  std::vector<std::string> Objects;
  for (const auto &[Unit, How] : llvm::enumerate(Stored.Subject.Compilations)) {
    const std::vector<SourceFile> Changed =
        ChangesTo ? ChangesTo(Unit) : std::vector<SourceFile>();
    const bool IsFresh = !ChangesTo || !Changed.empty();
    Objects.push_back(numbered(IsFresh ? Folder : Home, Unit, "o"));
    if (!IsFresh)
      continue;
    if (llvm::Error Problem = writeSources(Unit, Folder, Changed))
      return Problem;
    Steps.emplace_back(compileCommand(Unit, Folder), How.Directory);
  }
  const std::string Program = Folder + "/program";
  Steps.emplace_back(linkCommand(Objects, Program), Stored.From.Project);

  for (const auto &[Command, Directory] : Steps) {
    llvm::Expected<CommandResult> Result = runCommand(Command, Directory);
    if (!Result)
      return Result.takeError();
    if (!Result->Succeeded)
      return Binary{{}, Result->Messages};
  }
  return Binary{Program, {}};
}

} // namespace fep
