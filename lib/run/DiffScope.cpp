#include "run/DiffScope.h"

#include "change/Git.h"
#include "model/Language.h"
#include "reuse/Footprint.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

/// In place of a line, where the file is not what it was.
static constexpr unsigned AnyLine = 0;

static std::unique_ptr<StoreReader>
lastOfAll(llvm::ArrayRef<std::string> Stores) {
  for (const std::string &Store : Stores)
    for (const std::string &Path : {wholeFile(Store), Store})
      if (auto Run = llvm::expectedToOptional(StoreReader::open(Path));
          Run && !(*Run)->results().From.isOfDiff() &&
          !(*Run)->results().From.Share.Of)
        return std::move(*Run);
  return nullptr;
}

/// The tests that read one of the files \p Paths, or whose own code is in one.
static llvm::BitVector testsUsing(const std::set<std::string> &Paths,
                                  const Results &Run) {
  const Folders Named = foldersOf(Run.From);
  llvm::StringSet<> Measured;
  for (const Component &Statement : Run.Subject.statements())
    Measured.insert(Statement.Where.File);
  const auto IsChanged = [&](llvm::StringRef Portable) {
    const std::string Path =
        !Run.From.Built.System.empty() && Portable.consume_front("<work>/src/")
            ? Portable.str()
            : fs::path(Named.real(Portable))
                  .lexically_normal()
                  .lexically_relative(Run.From.Project)
                  .native();
    return Paths.contains(Path) && !Measured.contains(Path);
  };
  const Basis All = Basis::decode(Run.From.Basis).value_or(Basis());
  llvm::StringSet<> Rebuilt;
  for (const auto &[Path, Code] : All.Images)
    for (const UnitDigests &Unit : Code.Units)
      if (llvm::any_of(Unit.Files, IsChanged))
        Rebuilt.insert(Path);

  llvm::BitVector Using;
  for (const History &Past : Run.Histories) {
    const Footprint Print =
        Footprint::decode(Past.Footprint).value_or(Footprint());
    Using.push_back(llvm::any_of(
        llvm::make_first_range(Print.Files), [&](const std::string &Path) {
          return Rebuilt.contains(Path) || IsChanged(Path);
        }));
  }
  return Using;
}

llvm::Expected<DiffScope> DiffScope::since(const std::string &Revision,
                                           llvm::ArrayRef<std::string> Stores) {
  std::string Commit;
  std::set<std::string> Paths, Untracked;
  if (llvm::Error Problem = commitNamed(Revision).moveInto(Commit))
    return Problem;
  if (llvm::Error Problem = changedSince(Commit).moveInto(Paths))
    return Problem;
  if (llvm::Error Problem = untrackedFiles().moveInto(Untracked))
    return Problem;

  DiffScope Scope;
  for (const std::string &Path : Paths)
    if (llvm::Error Problem =
            changedLines(Commit, Path).moveInto(Scope.Changed[Path]))
      return Problem;
  for (const std::string &Path : Untracked)
    if (isSourceCode(Path))
      Scope.Changed[Path] = {{1, UINT32_MAX}};
  if ((Scope.Earlier = lastOfAll(Stores))) {
    Scope.IsDoubtful = testsUsing(Paths, Scope.Earlier->results());
    if (llvm::Error Problem = Scope.findOrphans())
      return Problem;
  }
  return Scope;
}

llvm::Error DiffScope::learnTests(llvm::ArrayRef<Test> Today) {
  if (!Earlier)
    return llvm::Error::success();
  std::set<uint64_t> Present;
  for (const Test &T : Today)
    Present.insert(contentDigest(T));
  for (const auto &[Index, T] : llvm::enumerate(Earlier->results().Tests))
    if (!Present.contains(contentDigest(T)))
      IsDoubtful.set(Index);
  return findOrphans();
}

llvm::Error DiffScope::findOrphans() {
  if (IsDoubtful.none())
    return llvm::Error::success();
  const Program &Subject = Earlier->results().Subject;
  llvm::BitVector ByDoubtful(Subject.Mutants.size()), BySure = ByDoubtful;
  if (llvm::Error Problem =
          Earlier->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            for (const auto [Index, Cell] : llvm::enumerate(Row))
              if (isKill(Cell))
                (IsDoubtful[Test] ? ByDoubtful : BySure).set(Index);
          }))
    return Problem;
  llvm::StringSet<> Edited;
  for (const SourceFile &File : Subject.Files)
    if (llvm::expectedToOptional(readFile(File.Path)) != File.Text)
      Edited.insert(File.Path);
  for (const unsigned Index : ByDoubtful.reset(BySure).set_bits()) {
    const Mutant &M = Subject.Mutants[Index];
    Orphans.insert(M.Id);
    OrphanLines[M.Where.File].insert(
        Edited.contains(M.Where.File) ? AnyLine : M.Where.Line);
  }
  return llvm::Error::success();
}

/// A pattern that matches \p Path, and has nothing that a list would split at.
static std::string patternOf(llvm::StringRef Path) {
  std::string Pattern = "./";
  for (const char Byte : Path)
    Pattern += llvm::StringRef("*[\\,").contains(Byte) ? '?' : Byte;
  return Pattern;
}

std::optional<std::string> DiffScope::lines() const {
  // It must fit into a variable of the environment.
  constexpr size_t MostBytes = 60'000;
  // With no line at all, the list must still match nothing.
  std::string List = "./.git:1";
  const auto Add = [&](const std::string &Path, LineRange Lines) {
    List += fmt::format(",{}:{}-{}", patternOf(Path), Lines.First, Lines.Last);
  };
  for (const auto &[Path, Ranges] : Changed)
    for (const LineRange Lines : Ranges)
      Add(Path, Lines);
  for (const auto &[Path, Lines] : OrphanLines)
    for (const unsigned Line : Lines)
      Add(Path,
          Line == AnyLine ? LineRange{1, UINT32_MAX} : LineRange{Line, Line});
  return List.size() <= MostBytes ? std::optional(List) : std::nullopt;
}

bool DiffScope::contains(const Mutant &M) const {
  const auto InFile = Changed.find(M.Where.File);
  return Orphans.contains(M.Id) ||
         (InFile != Changed.end() &&
          llvm::any_of(InFile->second, [&](LineRange Lines) {
            return M.Where.Line >= Lines.First && M.Where.Line <= Lines.Last;
          }));
}

} // namespace fep
