#include "instrument/Commands.h"

#include "instrument/CompilerLine.h"
#include "model/Language.h"
#include "support/Error.h"
#include "support/Files.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>

namespace fep {

using Kind = CompilerLine::Kind;

llvm::Expected<Inputs> compilationsOf(llvm::ArrayRef<std::string> Files,
                                      llvm::ArrayRef<std::string> Flags) {
  const std::string Directory = currentFolder();
  const CompilerLine Line(Flags, Directory);
  Inputs All;
  for (const std::string &File : Files) {
    if (llvm::Error Problem = requireFile(File, "source file"))
      return Problem;
    if (isPassedThrough(languageOf(File)))
      All.Unmutated.push_back(File);
    else
      All.Commands.push_back({{}, Directory, File, Line.words(Kind::Flag)});
  }
  return All;
}

/// Returns whether \p Entry compiles a language that fep knows.
static bool addEntry(const clang::tooling::CompileCommand &Entry,
                     llvm::ArrayRef<std::string> Flags, Inputs &All) {
  std::vector<std::string> Words = Entry.CommandLine;
  llvm::append_range(Words, Flags);
  // The compiler, and a launcher before it, are read as inputs and ignored.
  const CompilerLine Line(Words, Entry.Directory);
  const std::vector<std::string> Sources = Line.words(Kind::Source);
  const bool IsCxx =
      llvm::any_of(llvm::ArrayRef(Words).take_front(2), namesCxxCompiler);
  if (!Sources.empty() && !IsCxx &&
      (Line.words(Kind::Foreign).empty() ||
       !isPassedThrough(languageOf(Entry.Filename)))) {
    All.Commands.push_back(
        {{},
         Entry.Directory,
         Sources.size() == 1 ? Sources.front() : Entry.Filename,
         Line.words(Kind::Flag)});
    return true;
  }
  if (Sources.empty() && Line.words(Kind::Foreign).empty())
    return false;
  const std::string Path =
      (std::filesystem::path(Entry.Directory) / Entry.Filename)
          .lexically_normal()
          .lexically_proximate(currentFolder());
  if (!llvm::is_contained(All.Unmutated, Path))
    All.Unmutated.push_back(Path);
  return true;
}

/// Fails if a command names a file or a folder that is gone. A
/// compile_commands.json often outlives them.
static llvm::Error checkCurrent(const std::string &Database,
                                llvm::ArrayRef<Compilation> Commands) {
  for (const Compilation &Command : Commands) {
    const std::filesystem::path Folder = Command.Directory;
    for (const std::filesystem::path &Needed : {Folder, Folder / Command.Input})
      if (!llvm::sys::fs::exists(Needed.string()))
        return badInput(
            Database + " names " + Needed.lexically_normal().string() +
                ", which does not exist",
            {"if it was moved or deleted, configure the build again; if the "
             "build makes it, build first",
             "or name the files to mutate, as in: fep-mutate -p build prog.c"});
  }
  return llvm::Error::success();
}

llvm::Expected<Inputs> compilationsIn(const std::string &Build,
                                      llvm::ArrayRef<std::string> Files,
                                      llvm::ArrayRef<std::string> Flags) {
  using namespace clang::tooling;
  const std::string Path = llvm::sys::fs::is_regular_file(Build)
                               ? Build
                               : Build + "/compile_commands.json";
  llvm::Expected<std::string> Text = readFile(Path);
  std::string Problem = Text ? "" : llvm::toString(Text.takeError());
  const auto Database = Problem.empty()
                            ? JSONCompilationDatabase::loadFromBuffer(
                                  *Text, Problem, JSONCommandLineSyntax::Gnu)
                            : nullptr;
  if (!Database)
    return badInput(
        "no compile commands in " + Path + ": " + Problem,
        {"CMake writes them with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, "
         "and `bear -- make` for other builds"});

  Inputs All;
  const auto Add = [&](llvm::ArrayRef<CompileCommand> Entries) {
    bool IsKnown = false;
    for (const CompileCommand &Entry : Entries)
      IsKnown |= addEntry(Entry, Flags, All);
    return IsKnown;
  };
  if (Files.empty())
    Add(Database->getAllCompileCommands());
  for (const std::string &File : Files) {
    if (llvm::Error Missing = requireFile(File, "source file"))
      return Missing;
    if (!Add(Database->getCompileCommands(realPath(File))))
      return badInput(Path + " does not compile " + File + " as C",
                      {"leave out -p, and give its flags after --"});
  }
  if (llvm::Error Stale = checkCurrent(Path, All.Commands))
    return Stale;
  return All;
}

} // namespace fep
