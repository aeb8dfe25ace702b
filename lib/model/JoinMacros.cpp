#include "model/Joining.h"

namespace fep {

using enum ComponentKind;
/// Macros, each as its file and its name.
using MacroNames = std::set<std::pair<std::string, std::string>>;

/// Removes the components of the \p Unwanted macros, from index \p First on.
/// Returns the new index of each of \p U's components of \p Kind, or nothing
/// for one that was removed.
static std::vector<std::optional<unsigned>>
removeComponents(Unit &U, ComponentKind Kind, size_t First,
                 const MacroNames &Unwanted) {
  std::vector<std::optional<unsigned>> Places;
  std::vector<Component> &Kept = U.Components[Kind];
  for (auto [Index, C] : llvm::enumerate(std::exchange(Kept, {}))) {
    Places.push_back(Index >= First &&
                             Unwanted.contains({C.Where.File, C.Function})
                         ? std::optional<unsigned>()
                         : Kept.size());
    if (Places.back())
      Kept.push_back(C);
  }
  llvm::erase_if(U.Witnesses[Kind],
                 [&](const Witness &W) { return !Places[W.Component]; });
  for (Witness &W : U.Witnesses[Kind])
    W.Component = Places[W.Component].value_or(0);
  return Places;
}

/// Removes the macros that are defined at the \p Unwanted places, and returns
/// their names.
static MacroNames removeMacros(Unit &U, const std::set<Location> &Unwanted) {
  MacroNames Removed;
  for (const Component &Macro :
       llvm::drop_begin(U.Components[Function], U.FirstMacro))
    if (Unwanted.contains(Macro.Where))
      Removed.emplace(Macro.Where.File, Macro.Function);
  if (Removed.empty())
    return Removed;
  removeComponents(U, Function, U.FirstMacro, Removed);
  const auto Places =
      removeComponents(U, Statement, U.FirstBorrowedStatement, Removed);
  for (Mutant &M : U.Mutants)
    if (M.Owner)
      M.Owner = Places[*M.Owner];
  llvm::erase_if(U.Chosen.Functions, [&](const FunctionCounts &F) {
    return Removed.contains({F.File, F.Name});
  });
  return Removed;
}

std::vector<llvm::BitVector>
keepMacrosOfTests(llvm::MutableArrayRef<Unit> Units) {
  std::set<Location> OfLibrary;
  std::map<Location, size_t> Expanding;
  std::map<std::pair<Location, llvm::StringRef>, size_t> Holding;
  for (const Unit &U : Units) {
    OfLibrary.insert(U.MacrosOfLibrary.begin(), U.MacrosOfLibrary.end());
    for (const auto &[File, Places] : U.Expanded)
      for (const auto &[Line, Column] : Places)
        ++Expanding[{File, Line, Column}];
    for (const Mutant &M : U.Mutants)
      if (M.editsMacro())
        ++Holding[{M.Where, M.Id}];
  }
  std::vector<llvm::BitVector> Unwanted;
  for (Unit &U : Units) {
    const auto Removed = removeMacros(U, OfLibrary);
    llvm::BitVector &Own = Unwanted.emplace_back(U.Mutants.size());
    for (const auto &[Index, M] : llvm::enumerate(U.Mutants)) {
      if (!M.editsMacro() || (!Removed.contains({M.Where.File, M.Function}) &&
                              Holding[{M.Where, M.Id}] == Expanding[M.Where]))
        continue;
      Own.set(Index);
      for (FunctionCounts &F : U.Chosen.Functions)
        F.Eligible -= F.File == M.Where.File && F.Name == M.Function;
    }
  }
  return Unwanted;
}

} // namespace fep
