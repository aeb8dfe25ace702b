#include "instrument/Commands.h"

#include "instrument/CompilerLine.h"
#include "support/Error.h"
#include "support/Files.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

using Kind = CompilerLine::Kind;

llvm::Expected<std::vector<Compilation>>
compilationsOf(llvm::ArrayRef<std::string> Files,
               llvm::ArrayRef<std::string> Flags) {
  const std::string Directory = currentFolder();
  const CompilerLine Line(Flags, Directory);
  std::vector<Compilation> All;
  for (const std::string &File : Files) {
    if (llvm::Error Problem = requireFile(File, "source file"))
      return Problem;
    All.push_back({{}, Directory, File, Line.words(Kind::Flag)});
  }
  return All;
}

/// None if \p Entry compiles no C.
static std::optional<Compilation>
fromEntry(const clang::tooling::CompileCommand &Entry,
          llvm::ArrayRef<std::string> Flags) {
  std::vector<std::string> Words = Entry.CommandLine;
  llvm::append_range(Words, Flags);
  // The compiler, and a launcher before it, are read as inputs and ignored.
  const CompilerLine Line(Words, Entry.Directory);
  const std::vector<std::string> Sources = Line.words(Kind::Source);
  if (Sources.empty())
    return std::nullopt;
  return Compilation{{},
                     Entry.Directory,
                     Sources.size() == 1 ? Sources.front() : Entry.Filename,
                     Line.words(Kind::Flag)};
}

llvm::Expected<std::vector<Compilation>>
compilationsIn(const std::string &Build, llvm::ArrayRef<std::string> Files,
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

  std::vector<Compilation> All;
  const auto Add = [&](llvm::ArrayRef<CompileCommand> Entries) {
    const size_t Before = All.size();
    for (const CompileCommand &Entry : Entries)
      if (auto Command = fromEntry(Entry, Flags))
        All.push_back(std::move(*Command));
    return All.size() > Before;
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
  return All;
}

} // namespace fep
