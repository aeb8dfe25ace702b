// Joins units into one program.

#include "model/ProgramSample.h"
#include "model/Unit.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <unordered_map>

namespace fep {
namespace {

/// Sorts \p Items by place, and returns where each one went.
template <typename T> std::vector<unsigned> sortByPlace(std::vector<T> &Items) {
  std::vector<unsigned> Order(Items.size());
  std::iota(Order.begin(), Order.end(), 0);
  llvm::stable_sort(Order, [&](unsigned A, unsigned B) {
    return Items[A].Where < Items[B].Where;
  });
  std::vector<unsigned> Places(Items.size());
  std::vector<T> Sorted;
  Sorted.reserve(Items.size());
  for (const unsigned Index : Order) {
    Places[Index] = Sorted.size();
    Sorted.push_back(std::move(Items[Index]));
  }
  Items = std::move(Sorted);
  return Places;
}

template <typename T> void sortUnique(std::vector<T> &Items) {
  llvm::sort(Items);
  Items.erase(llvm::unique(Items), Items.end());
}

void renumber(std::vector<unsigned> &Indices, llvm::ArrayRef<unsigned> Places) {
  for (unsigned &Index : Indices)
    Index = Places[Index];
}

void nameByPlace(std::vector<Component> &Components) {
  llvm::StringMap<unsigned> Counts;
  for (Component &C : Components) {
    C.Id = fmt::format("{}:{}:{}", C.Where.File, C.Where.Line, C.Where.Column);
    if (const unsigned Count = ++Counts[C.Id]; Count > 1)
      C.Id += fmt::format("#{}", Count);
  }
}

/// Turns the names that units give to things into the program's.
///
/// Equal statements are named by their order, so where `#if` hides one from a
/// unit, two units can give one name to two places. The first place keeps it.
class Namer {
public:
  void note(const Location &Where, llvm::StringRef Name) {
    Place &First =
        FirstPlaces.try_emplace(keyDigest({Where.File, Name}), placeOf(Where))
            .first->second;
    First = std::min(First, placeOf(Where));
  }

  /// \p Path is that of \p Where within the project.
  std::string nameOf(const Location &Where, llvm::StringRef Path,
                     llvm::StringRef Name) const {
    if (FirstPlaces.at(keyDigest({Where.File, Name})) == placeOf(Where))
      return idDigest({Path, Name});
    return idDigest(
        {Path, Name, fmt::format("{}:{}", Where.Line, Where.Column)});
  }

private:
  using Place = std::pair<unsigned, unsigned>;
  static Place placeOf(const Location &Where) {
    return {Where.Line, Where.Column};
  }

  std::unordered_map<uint64_t, Place> FirstPlaces;
};

class Assembler {
public:
  Assembler(llvm::MutableArrayRef<Unit> Units, llvm::StringRef Project)
      : Units(Units), Project(Project.str()) {
    Result.Units.resize(Units.size());
  }

  llvm::Expected<Assembly> run() {
    for (const Unit &U : Units)
      for (const SourceFile &File :
           llvm::concat<const SourceFile>(llvm::ArrayRef(U.Source), U.Included))
        if (llvm::Error Problem = addFile(File))
          return Problem;
    for (const auto &[Index, U] : llvm::enumerate(Units))
      addCompilation(U, Index);
    for (SourceFile &File : llvm::make_second_range(Files))
      Subject.Files.push_back(std::move(File));
    for (const Criterion Kind : AllCriteria)
      joinComponents(Kind);
    joinMutants();
    joinRemarks(&Unit::Skips, Result.Skips);
    joinRemarks(&Unit::Warnings, Result.Warnings);
    describeChoice(Units, Result);
    return std::move(Result);
  }

private:
  /// A mutant as one unit has it.
  using Copy = std::pair<unsigned, Mutant *>;
  using Copies = llvm::SmallVector<Copy, 1>;

  const std::string &relative(const std::string &Path) {
    const auto [Entry, IsNew] = RelativePaths.try_emplace(Path);
    if (IsNew)
      Entry->second = std::filesystem::path(Path).lexically_relative(Project);
    return Entry->second;
  }

  llvm::Error addFile(const SourceFile &File) {
    const std::string &Path = relative(File.Path);
    SourceFile &Known = Files.try_emplace(Path, File).first->second;
    if (Known.Text != File.Text)
      return badInput("the program holds two versions of " + Path,
                      {"rebuild all of it"});
    Known.Path = Path;
    if (Known.FirstToken != File.FirstToken)
      Known.FirstToken.reset();
    Known.FollowsDeclarations |= File.FollowsDeclarations;
    return llvm::Error::success();
  }

  void addCompilation(const Unit &U, unsigned Index) {
    Compilation &Command = Subject.Compilations.emplace_back(U.Command);
    Command.File = relative(U.Source.Path);
    for (const Inclusion &Read : U.Inclusions) {
      const std::string &Path = relative(Read.File.Path);
      if (!Files.contains(Path))
        continue;
      Readings[Path].emplace_back(Index, &Read);
      if (&Read != &U.Inclusions.front())
        Command.Includes.push_back({Path, Read.File.Name});
    }
    sortUnique(Command.Includes);
  }

  void joinComponents(Criterion Kind) {
    std::vector<Component> &All = Subject.Components[Kind];
    Namer Names;
    for (const Unit &U : Units)
      for (const Component &C : U.Components[Kind])
        Names.note(C.Where, C.Key);
    llvm::StringMap<unsigned> Seen;
    for (auto [U, Indices] : llvm::zip_equal(Units, Result.Units))
      for (Component C : U.Components[Kind]) {
        C.Key = Names.nameOf(C.Where, relative(C.Where.File), C.Key);
        C.Where.File = relative(C.Where.File);
        const auto [Entry, IsNew] = Seen.try_emplace(C.Key, All.size());
        if (IsNew)
          All.push_back(std::move(C));
        Indices.Components[Kind].push_back(Entry->second);
      }
    const auto Places = sortByPlace(All);
    for (Assembly::Indices &Indices : Result.Units)
      renumber(Indices.Components[Kind], Places);
    nameByPlace(All);
  }

  std::string idOf(const Mutant &M) {
    return MutantNames.nameOf(M.Where, relative(M.Where.File), M.Id);
  }

  std::vector<Copies> gatherMutants() {
    for (const Unit &U : Units)
      for (const Mutant &M : U.Mutants)
        MutantNames.note(M.Where, M.Id);
    std::vector<Copies> All;
    llvm::StringMap<unsigned> Seen;
    for (auto [Number, U, Indices] : llvm::enumerate(Units, Result.Units))
      for (Mutant &M : U.Mutants) {
        if (M.Owner)
          M.Owner = Indices.Components[Criterion::Statement][*M.Owner];
        const auto [Entry, IsNew] = Seen.try_emplace(idOf(M), All.size());
        if (IsNew)
          All.emplace_back();
        All[Entry->second].emplace_back(Number, &M);
        Indices.Mutants.push_back(Entry->second);
      }
    return All;
  }

  void joinMutants() {
    const std::vector<Copies> All = gatherMutants();
    std::vector<const Mutant *> Firsts;
    for (const Copies &Same : All)
      Firsts.push_back(Same.front().second);
    const std::vector<unsigned> Kept = sampleProgram(Units, Firsts);
    Subject.Mutants.reserve(Kept.size());
    for (const unsigned Index : Kept)
      Subject.Mutants.push_back(merged(All[Index]));
    for (Unit &U : Units)
      U.Mutants = std::vector<Mutant>();

    std::vector<unsigned> Places(All.size(), Assembly::Dropped);
    const auto Sorted = sortByPlace(Subject.Mutants);
    for (const auto [Index, Place] : llvm::zip_equal(Kept, Sorted))
      Places[Index] = Place;
    for (Assembly::Indices &Indices : Result.Units)
      renumber(Indices.Mutants, Places);
  }

  Mutant merged(const Copies &Same) {
    std::map<std::string, std::vector<FilePatch>> ByFile;
    bool MistypesArgument = false;
    for (const auto &[Number, M] : Same) {
      MistypesArgument |= M->MistypesArgument;
      if (M->Patches.empty())
        M->Patches.push_back({M->Where.File, 0, 1, M->Edits});
      for (FilePatch &P : std::exchange(M->Patches, {})) {
        P.File = relative(P.File);
        P.Compilation = Number;
        ByFile[P.File].push_back(std::move(P));
      }
    }
    Mutant Whole = std::move(*Same.front().second);
    Whole.Id = idOf(Whole);
    Whole.Where.File = relative(Whole.Where.File);
    Whole.MistypesArgument = MistypesArgument;
    for (auto &[File, Patches] : ByFile) {
      if (holdsEverywhere(Patches)) {
        if (ByFile.size() == 1 && File == Whole.Where.File)
          break;
        Patches = {{File, 0, 0, Patches.front().Edits}};
      }
      llvm::append_range(Whole.Patches, Patches);
    }
    return Whole;
  }

  /// Whether to edit the file itself is to make just these \p Patches of it:
  /// they are all alike, and every other inclusion passes over their text.
  bool holdsEverywhere(llvm::ArrayRef<FilePatch> Patches) {
    const FilePatch &First = Patches.front();
    size_t Affected = 0;
    for (const auto &[Number, Read] : Readings[First.File])
      Affected +=
          llvm::any_of(First.Edits, [&, Read = Read](const TextEdit &E) {
            return Read->isActive(E.Offset);
          });
    return Affected == Patches.size() &&
           llvm::all_of(Patches, [&](const FilePatch &P) {
             return P.Edits == First.Edits;
           });
  }

  template <typename T>
  void joinRemarks(std::vector<T> Unit::*Field, std::vector<T> &All) {
    for (const Unit &U : Units)
      llvm::append_range(All, U.*Field);
    for (T &Remark : All)
      Remark.Where.File = relative(Remark.Where.File);
    sortUnique(All);
  }

  llvm::MutableArrayRef<Unit> Units;
  std::filesystem::path Project;
  llvm::StringMap<std::string> RelativePaths;
  std::map<std::string, SourceFile> Files;
  /// For each measured file, its inclusions and their units.
  llvm::StringMap<std::vector<std::pair<unsigned, const Inclusion *>>> Readings;
  Namer MutantNames;
  Assembly Result;
  Program &Subject = Result.Subject;
};

} // namespace

llvm::Expected<Assembly> assemble(llvm::MutableArrayRef<Unit> Units,
                                  llvm::StringRef Project) {
  return Assembler(Units, Project).run();
}

} // namespace fep
