#include "model/Unit.h"

#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <fmt/core.h>
#include <numeric>

namespace fep {

std::string idDigest(llvm::ArrayRef<llvm::StringRef> Parts) {
  std::string Joined;
  for (const llvm::StringRef Part : Parts)
    Joined.append(Part).push_back('\0');
  return fmt::format("{:016x}", llvm::xxh3_64bits(Joined));
}

namespace {

/// Mutants or components of all units, each once, in the order they came.
template <typename T> class Union {
public:
  /// \p Item has its place in the project, and \p Identity tells it apart.
  unsigned add(T Item, llvm::StringRef Identity) {
    const auto [Entry, IsNew] = Seen.try_emplace(Identity, Items.size());
    if (IsNew)
      Items.push_back(std::move(Item));
    return Entry->second;
  }

  /// Moves the items out in source order. Returns where each one went.
  std::vector<unsigned> sortInto(std::vector<T> &Sorted) {
    std::vector<unsigned> Order(Items.size());
    std::iota(Order.begin(), Order.end(), 0);
    llvm::stable_sort(Order, [&](unsigned A, unsigned B) {
      return Items[A].Where < Items[B].Where;
    });
    std::vector<unsigned> Places(Items.size());
    Sorted.reserve(Items.size());
    for (const unsigned Index : Order) {
      Places[Index] = Sorted.size();
      Sorted.push_back(std::move(Items[Index]));
    }
    return Places;
  }

private:
  llvm::StringMap<unsigned> Seen;
  std::vector<T> Items;
};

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

void joinComponents(llvm::ArrayRef<Unit> Units, Criterion Kind,
                    Assembly &Result) {
  Union<Component> All;
  for (auto [U, Command, Indices] :
       llvm::zip_equal(Units, Result.Subject.Compilations, Result.Units))
    for (Component C : U.Components[Kind]) {
      C.Where.File = Command.File;
      const std::string Key = C.Key = idDigest({Command.File, C.Key});
      Indices.Components[Kind].push_back(All.add(std::move(C), Key));
    }
  const auto Places = All.sortInto(Result.Subject.Components[Kind]);
  for (Assembly::Indices &Indices : Result.Units)
    renumber(Indices.Components[Kind], Places);
  nameByPlace(Result.Subject.Components[Kind]);
}

void joinMutants(llvm::ArrayRef<Unit> Units, Assembly &Result) {
  Union<Mutant> All;
  for (auto [U, Command, Indices] :
       llvm::zip_equal(Units, Result.Subject.Compilations, Result.Units))
    for (Mutant M : U.Mutants) {
      M.Where.File = Command.File;
      if (M.Owner)
        M.Owner = Indices.Components[Criterion::Statement][*M.Owner];
      const std::string Id = M.Id = idDigest({Command.File, M.Id});
      Indices.Mutants.push_back(All.add(std::move(M), Id));
    }
  const auto Places = All.sortInto(Result.Subject.Mutants);
  for (Assembly::Indices &Indices : Result.Units)
    renumber(Indices.Mutants, Places);
}

} // namespace

llvm::Expected<Assembly> assemble(llvm::ArrayRef<Unit> Units,
                                  llvm::StringRef Project) {
  Assembly Result;
  Program &Subject = Result.Subject;
  for (const Unit &U : Units) {
    const std::string Path = std::filesystem::path(U.Source.Path)
                                 .lexically_relative(Project.str())
                                 .string();
    Subject.Compilations.push_back(U.Command);
    Subject.Compilations.back().File = Path;
    if (const SourceFile *Known = Subject.file(Path)) {
      if (Known->Text != U.Source.Text)
        return badInput("the program holds two versions of " + Path,
                        {"rebuild all of it"});
      continue;
    }
    Subject.Files.push_back(U.Source);
    Subject.Files.back().Path = Path;
    for (Skip S : U.Skips) {
      S.Where.File = Path;
      Result.Skips.push_back(std::move(S));
    }
  }
  std::ranges::sort(Subject.Files, {}, &SourceFile::Path);
  Result.Units.resize(Units.size());
  for (const Criterion Kind : AllCriteria)
    joinComponents(Units, Kind, Result);
  joinMutants(Units, Result);
  return Result;
}

} // namespace fep
