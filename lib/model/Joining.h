// What the joining of units' mutants and of their components have in common.

#ifndef FEP_MODEL_JOINING_H
#define FEP_MODEL_JOINING_H

#include "model/Unit.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>
#include <numeric>
#include <unordered_map>

namespace fep {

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

inline void renumber(std::vector<unsigned> &Indices,
                     llvm::ArrayRef<unsigned> Places) {
  for (unsigned &Index : Indices)
    Index = Index == Assembly::Dropped ? Index : Places[Index];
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

/// Each unit measures the library's macros that its tests expand. This takes
/// out the statements of those that some unit's library code expands too, and
/// returns which of each unit's mutants to leave out: theirs, and those that
/// not every expansion allows.
std::vector<llvm::BitVector>
keepMacrosOfTests(llvm::MutableArrayRef<Unit> Units);

/// Fills in the components and graphs of \p Into, and where each unit's are.
/// \p Relative gives a path within the project.
void joinComponents(
    llvm::ArrayRef<Unit> Units,
    llvm::function_ref<const std::string &(const std::string &)> Relative,
    Assembly &Into);

} // namespace fep

#endif
