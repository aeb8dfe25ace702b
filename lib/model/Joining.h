// Helpers for joining units into one program, shared by the code that joins
// mutants and the code that joins components.

#ifndef FEP_MODEL_JOINING_H
#define FEP_MODEL_JOINING_H

#include "model/Unit.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>
#include <numeric>
#include <unordered_map>

namespace fep {

/// Sorts \p Items by place, and returns the new index of each old one.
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

inline void renumber(std::vector<unsigned> &Indices,
                     llvm::ArrayRef<unsigned> Places) {
  for (unsigned &Index : Indices)
    Index = Index == Assembly::Dropped ? Index : Places[Index];
}

/// Turns the names that units give to mutants and components into names that
/// are unique in the program.
///
/// Identical statements are named by their order. So if `#if` hides one of them
/// from a unit, two units can give the same name to different places. The first
/// place then keeps the name.
class Namer {
public:
  void note(const Location &Where, llvm::StringRef Name) {
    Place &First =
        FirstPlaces.try_emplace(keyDigest({Where.File, Name}), placeOf(Where))
            .first->second;
    First = std::min(First, placeOf(Where));
  }

  /// \p Path is the path of \p Where's file, relative to the project.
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

/// Each unit measures those macros of the library that its test code expands.
/// But a macro that library code also expands, in any unit, is measured there
/// instead. This function removes such macros and their statements from
/// \p Units.
///
/// Returns, for each unit, the mutants to leave out: those of the removed
/// macros, and those that some expansion of their macro does not allow.
std::vector<llvm::BitVector>
keepMacrosOfTests(llvm::MutableArrayRef<Unit> Units);

/// Fills in the components and graphs of \p Into, and the indices that map each
/// unit's components to them. \p Relative makes a path relative to the project.
void joinComponents(
    llvm::ArrayRef<Unit> Units,
    llvm::function_ref<const std::string &(const std::string &)> Relative,
    Assembly &Into);

} // namespace fep

#endif
