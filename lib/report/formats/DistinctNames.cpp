#include "report/formats/DistinctNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

std::vector<std::string>
distinctNames(llvm::ArrayRef<Test> Tests,
              llvm::function_ref<std::string(llvm::StringRef)> Spell) {
  std::vector<std::string> Names;
  // The last number that each taken name has given out.
  llvm::StringMap<unsigned> Taken;
  for (const Test &T : Tests)
    if (Names.emplace_back(Spell(T.Name)) == T.Name)
      Taken[T.Name] = 1;
  for (auto [T, Name] : llvm::zip_equal(Tests, Names)) {
    const std::string Stem = Name;
    if (Name != T.Name)
      while (!Taken.try_emplace(Name, 1).second)
        Name = Stem + "_" + std::to_string(++Taken[Stem]);
  }
  return Names;
}

} // namespace fep
