// Joins units into one program.

#include "model/Joining.h"
#include "model/ProgramSample.h"
#include "model/Unit.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <filesystem>
#include <map>

namespace fep {
namespace {

template <typename T> void sortUnique(std::vector<T> &Items) {
  llvm::sort(Items);
  Items.erase(llvm::unique(Items), Items.end());
}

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
    Unwanted = keepMacrosOfTests(Units);
    joinComponents(Units, std::bind_front(&Assembler::relative, this), Result);
    joinMutants();
    joinRemarks(&Unit::Skips, Result.Skips);
    joinRemarks(&Unit::Warnings, Result.Warnings);
    joinMacroUses();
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
      for (auto [Index, M] : llvm::enumerate(U.Mutants)) {
        if (Unwanted[Number][Index]) {
          Indices.Mutants.push_back(Assembly::Dropped);
          continue;
        }
        if (M.Owner)
          M.Owner = Indices.Components[ComponentKind::Statement][*M.Owner];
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
    for (Assembly::Indices &Indices : Result.Units) {
      renumber(Indices.Mutants, Places);
      Indices.Mutants.push_back(Assembly::Dropped);
    }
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
    Whole.Place = Whole.Place.with(Whole.Where.File);
    if (Whole.Written)
      Whole.Written->Where.File = relative(Whole.Written->Where.File);
    for (auto &[File, Patches] : ByFile) {
      // A patch for every inclusion replaces the others. It edits a macro's
      // definition, or text that the build copies.
      if (const auto OfAll =
              std::ranges::find(Patches, 0U, &FilePatch::Inclusion);
          OfAll != Patches.end())
        Patches = {*OfAll};
      if (Patches.front().Inclusion == 0 || holdsEverywhere(Patches)) {
        if (ByFile.size() == 1 && File == Whole.Where.File)
          break;
        Patches = {{File, 0, 0, Patches.front().Edits}};
      }
      llvm::append_range(Whole.Patches, Patches);
    }
    return Whole;
  }

  /// Whether editing the file itself has the same effect as \p Patches. That is
  /// so if the patches are all alike, and every other inclusion of the file
  /// skips the text that they edit.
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

  void joinMacroUses() {
    const auto InProject = [&](const LineSpan &Lines) {
      return LineSpan{relative(Lines.File), Lines.First, Lines.Last};
    };
    for (const Unit &U : Units)
      for (const auto &[Definition, Uses] : U.UsesOfMacros) {
        std::set<LineSpan> &All = Result.UsesOfMacros[InProject(Definition)];
        for (const LineSpan &Use : Uses)
          All.insert(InProject(Use));
      }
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
  /// For each measured file, its inclusions, each with the index of its unit.
  llvm::StringMap<std::vector<std::pair<unsigned, const Inclusion *>>> Readings;
  /// For each unit, the mutants that are no part of the program.
  std::vector<llvm::BitVector> Unwanted;
  Namer MutantNames;
  Assembly Result;
  Program &Subject = Result.Subject;
};

} // namespace

llvm::Expected<Assembly> assemble(llvm::MutableArrayRef<Unit> Units,
                                  llvm::StringRef Project) {
  return Assembler(Units, Project).run();
}

void narrow(Assembly &Whole, Exclusion Why, const llvm::BitVector &Wanted) {
  std::vector<Mutant> &Kept = Whole.Subject.Mutants;
  std::vector<unsigned> Places;
  for (Mutant &M : std::exchange(Kept, {})) {
    Places.push_back(Wanted[Places.size()] ? Kept.size() : Assembly::Dropped);
    if (Places.back() != Assembly::Dropped)
      Kept.push_back(std::move(M));
  }
  Whole.Excluded[Why] += Places.size() - Kept.size();
  for (Assembly::Indices &Unit : Whole.Units)
    renumber(Unit.Mutants, Places);
}

} // namespace fep
