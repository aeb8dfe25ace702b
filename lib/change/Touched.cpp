#include "change/Touched.h"

#include "change/Git.h"
#include "model/PlaceFilter.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <filesystem>
#include <fnmatch.h>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

/// Whether \p Path is documentation. No file in a folder of tests is, since any
/// may be an input.
bool isProse(const fs::path &Path) {
  constexpr const char *Patterns[] = {"*.md",     "*.rst",    "README*",
                                      "LICENSE*", "COPYING*", ".gitignore",
                                      "fep.marks"};
  return !llvm::StringRef(Path.parent_path().native()).contains("test") &&
         llvm::any_of(Patterns, [&](const char *Glob) {
           return fnmatch(Glob, Path.filename().c_str(), 0) == 0;
         });
}

class Comparer {
public:
  explicit Comparer(const Results &Run) : Run(Run) {}

  /// Adds the changes to a measured file. \p Others are the file's other texts,
  /// to compare with the run's.
  void addSource(const SourceFile &File, const Texts &Others) {
    if (const auto Narrowed = functionsOf(File, Others))
      llvm::append_range(Found, *Narrowed);
    else
      addUnknown(File.Path);
  }

  void addOther(const std::string &Path) {
    const fs::path File = resolved(fs::path(Run.From.Project) / Path);
    llvm::BitVector Readers(Run.Tests.size());
    bool IsInput = false;
    for (const auto &[Index, T] : llvm::enumerate(Run.Tests))
      for (const std::string &Word : wordsOf(T)) {
        const bool Names = T.isFromPool() && fileNamedBy(Word) == File;
        IsInput |= Names;
        if (Names || llvm::StringRef(Word).contains(File.filename().native()))
          Readers.set(Index);
      }
    if (IsInput || isProse(Path))
      Found.push_back({Path, Readers, IsInput ? Reach::Narrow : Reach::Prose});
    else
      addUnknown(Path);
  }

  std::vector<Touch> Found;

private:
  void addUnknown(const std::string &Path) {
    Found.push_back(
        {Path, llvm::BitVector(Run.Tests.size(), true), Reach::All});
  }

  static Texts wordsOf(const Test &T) {
    Texts Words = T.Arguments;
    if (T.Input)
      Words.push_back(*T.Input);
    return Words;
  }

  static fs::path resolved(const fs::path &Path) {
    std::error_code NoPath;
    return fs::weakly_canonical(Path, NoPath);
  }

  /// The file that an argument may name, as `in.txt` and `--from=in.txt` do.
  const fs::path &fileNamedBy(const std::string &Word) {
    const auto [Entry, IsNew] = Files.try_emplace(Word);
    if (IsNew)
      Entry->second = resolved(fs::path(Run.From.WorkFolder) /
                               Word.substr(Word.find('=') + 1));
    return Entry->second;
  }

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

  /// The indices of the function whose statements lie in \p Lines. The result
  /// is empty unless there is just one such function: braces in conditionals
  /// can make several look like one definition.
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

  const Results &Run;
  llvm::StringMap<fs::path> Files;
};

} // namespace

llvm::Expected<std::vector<Touch>>
touchedSince(const std::string &Revision, const Results &Run,
             llvm::ArrayRef<std::string> Ignored) {
  llvm::Expected<std::string> Commit = commitNamed(Revision);
  if (!Commit)
    return Commit.takeError();
  llvm::Expected<std::set<std::string>> Changed = changedSince(*Commit);
  if (!Changed)
    return Changed.takeError();
  // Look at what changed since the run too. That may have led any test to the
  // code that the diff changes.
  std::set<std::string> Paths = *Changed;
  for (const SourceFile &File : Run.Subject.Files)
    Paths.insert(File.Path);
  // A shallow clone may lack that commit.
  if (auto Since = llvm::expectedToOptional(changedSince(Run.From.Commit)))
    Paths.merge(*Since);

  const std::string Here = currentFolder();
  Comparer Changes(Run);
  for (const std::string &Path : Paths) {
    if (llvm::any_of(Ignored, [&](llvm::StringRef Glob) {
          return matchesFile(Glob, (fs::path(Here) / Path).lexically_normal(),
                             Here);
        }))
      continue;
    const SourceFile *File = Run.Subject.file(Path);
    if (!File) {
      Changes.addOther(Path);
      continue;
    }
    Texts Others = {llvm::expectedToOptional(readFile(Path)).value_or("")};
    if (Changed->contains(Path)) {
      if (llvm::Error Problem =
              textAt(*Commit, Path).moveInto(Others.emplace_back()))
        return Problem;
    }
    Changes.addSource(*File, Others);
  }
  return std::move(Changes.Found);
}

} // namespace fep
