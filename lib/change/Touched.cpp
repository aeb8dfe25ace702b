#include "change/Touched.h"

#include "change/Definitions.h"
#include "model/PlaceFilter.h"
#include "report/Text.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fnmatch.h>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

bool isProse(const fs::path &Path) {
  constexpr const char *Patterns[] = {"*.md",     "*.rst",    "README*",
                                      "LICENSE*", "COPYING*", ".gitignore",
                                      "fep.marks"};
  return llvm::any_of(Patterns, [&](const char *Glob) {
    return fnmatch(Glob, Path.filename().c_str(), 0) == 0;
  });
}

/// git's warnings would mix with its answer.
llvm::Expected<CommandResult> askGit(Texts Words) {
  Words.insert(Words.begin(), {"sh", "-c", "git \"$@\" 2>/dev/null", "sh"});
  return runCommand(Words);
}

llvm::Expected<std::string> commitNamed(const std::string &Revision) {
  llvm::Expected<CommandResult> Answer =
      runCommand({"git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                  Revision + "^{commit}"});
  if (!Answer)
    return Answer.takeError();
  const llvm::StringRef Said = llvm::StringRef(Answer->Messages).trim();
  if (Answer->Succeeded)
    return Said.substr(Said.rfind('\n') + 1).str();
  if (Answer->Status == 1)
    return badInput(
        "git knows no commit '" + printable(Revision) + "'",
        {"give --diff a branch, a tag or a commit, such as HEAD~1"});
  return badInput("--diff needs a git checkout",
                  {"git says: " + printable(Said.split('\n').first),
                   "run fep in the project's folder"});
}

class Comparer {
public:
  Comparer(const Results &Run, std::string Commit)
      : Run(Run), Commit(std::move(Commit)) {}

  /// \p Path starts from the current folder.
  llvm::Error add(const std::string &Path) {
    std::optional<std::vector<Touch>> Narrowed;
    if (const SourceFile *File = Run.Subject.file(Path)) {
      llvm::Expected<CommandResult> Then =
          askGit({"cat-file", "blob", Commit + ":./" + Path});
      if (!Then)
        return Then.takeError();
      Narrowed = functionsOf(
          *File, {Then->Messages,
                  llvm::expectedToOptional(readFile(Path)).value_or("")});
    } else if (llvm::BitVector Tests = readersOf(Path); Tests.any()) {
      Narrowed = {{Path, std::move(Tests)}};
    } else if (isProse(Path)) {
      Narrowed.emplace();
    }
    if (Narrowed)
      llvm::append_range(Found, *Narrowed);
    else
      Found.push_back({Path, llvm::BitVector(Run.Tests.size(), true), true});
    return llvm::Error::success();
  }

  std::vector<Touch> Found;

private:
  std::optional<std::vector<Touch>> functionsOf(const SourceFile &File,
                                                const Texts &Others) const {
    const std::vector<Component> &Functions =
        Run.Subject.Components[ComponentKind::Function];
    std::set<size_t> Changed;
    for (const std::string &Other : Others) {
      const auto Ranges = changedDefinitions(File.Text, Other);
      if (!Ranges)
        return std::nullopt;
      for (const LineRange Lines : *Ranges) {
        const std::vector<size_t> Own = definedAt(File.Path, Lines);
        if (Own.empty())
          return std::nullopt;
        Changed.insert(Own.begin(), Own.end());
      }
    }
    std::vector<Touch> Touches;
    for (const size_t Index : Changed) {
      Touches.push_back({File.Path + ":" + Functions[Index].Function, {}});
      for (const History &Past : Run.Histories)
        Touches.back().Tests.push_back(
            Past.Covered[ComponentKind::Function][Index]);
    }
    return Touches;
  }

  /// The function whose statements lie in \p Lines. Nothing unless there is
  /// just one: conditional braces can make several look like one.
  std::vector<size_t> definedAt(const std::string &Path,
                                LineRange Lines) const {
    std::set<llvm::StringRef> Names;
    for (const ComponentRef Which : Run.Subject.components(
             {ComponentKind::Statement, ComponentKind::Function}))
      if (const Component &C = Run.Subject[Which];
          C.Where.File == Path && C.Where.Line >= Lines.First &&
          C.Where.Line <= Lines.Last)
        Names.insert(C.Function);
    std::vector<size_t> Indices;
    for (const auto &[Index, C] :
         llvm::enumerate(Run.Subject.Components[ComponentKind::Function]))
      if (Names.size() == 1 && C.Where.File == Path &&
          C.Function == *Names.begin())
        Indices.push_back(Index);
    return Indices;
  }

  /// The tests of a pool whose lines name the file.
  llvm::BitVector readersOf(const std::string &Path) const {
    const fs::path File =
        (fs::path(Run.From.Project) / Path).lexically_normal();
    const auto IsFile = [&](const std::string &Word) {
      return (fs::path(Run.From.WorkFolder) / Word).lexically_normal() == File;
    };
    llvm::BitVector Readers;
    for (const Test &T : Run.Tests)
      Readers.push_back(T.isFromPool() && (llvm::any_of(T.Arguments, IsFile) ||
                                           IsFile(T.Input.value_or(""))));
    return Readers;
  }

  const Results &Run;
  std::string Commit;
};

} // namespace

llvm::Expected<std::vector<Touch>>
touchedSince(const std::string &Revision, const Results &Run,
             llvm::ArrayRef<std::string> Ignored) {
  llvm::Expected<std::string> Commit = commitNamed(Revision);
  if (!Commit)
    return Commit.takeError();
  llvm::Expected<CommandResult> Top = askGit({"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  llvm::Expected<CommandResult> Listed = askGit(
      {"diff", "--name-only", "--no-renames", "--no-relative", "-z", *Commit});
  if (!Listed)
    return Listed.takeError();
  if (!Top->Succeeded || !Listed->Succeeded)
    return badInput("git cannot compare this folder with " + *Commit,
                    {"see why with: git diff --stat " + *Commit});

  const std::string Here = currentFolder();
  Comparer Changes(Run, *Commit);
  for (const llvm::StringRef Name : llvm::split(Listed->Messages, '\0')) {
    const fs::path Path =
        fs::path(llvm::StringRef(Top->Messages).drop_back().str()) / Name.str();
    const auto Matches = [&](llvm::StringRef Glob) {
      return matchesFile(Glob, Path, Here);
    };
    if (Name.empty() || llvm::any_of(Ignored, Matches))
      continue;
    if (llvm::Error E = Changes.add(Path.lexically_relative(Here)))
      return E;
  }
  return std::move(Changes.Found);
}

} // namespace fep
