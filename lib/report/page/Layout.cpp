#include "report/page/Layout.h"

#include "analysis/adequacy/Estimate.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

namespace fep::page {

/// A browser unpacks this many sites and mutants with no delay that one sees.
static constexpr size_t BlockSize = 2'000;

static std::vector<Site> sitesOf(const Program &Subject) {
  std::vector<Site> Sites;
  for (auto [Statement, Mutants] :
       llvm::zip_equal(Subject.statements(), mutantsByOwner(Subject)))
    Sites.push_back({Statement.Where, std::move(Mutants)});
  std::map<Location, std::vector<size_t>> Ownerless;
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (!M.Owner)
      Ownerless[{M.Where.File, M.Where.Line}].push_back(Index);
  for (auto &[Where, Mutants] : Ownerless)
    Sites.push_back({Where, std::move(Mutants)});
  return Sites;
}

Layout::Layout(const Program &Subject) : Sites(sitesOf(Subject)) {
  std::set<llvm::StringRef> Used;
  size_t Filled = BlockSize;
  for (const auto &[Index, Each] : llvm::enumerate(Sites)) {
    Used.insert(Each.Where.File);
    for (const size_t Index : Each.Mutants) {
      const Mutant &M = Subject.Mutants[Index];
      Used.insert(M.Where.File);
      if (M.Written)
        Used.insert(M.Written->Where.File);
    }
    if (Filled >= BlockSize) {
      Blocks.emplace_back();
      Filled = 0;
    }
    Blocks.back().push_back(Index);
    Filled += 1 + Each.Mutants.size();
  }
  for (const llvm::StringRef Path : Used) {
    Paths[Path] = Files.size();
    Files.push_back({Path.str(), {}});
    if (const SourceFile *File = Subject.file(Path))
      Files.back().Source.emplace(File->Text);
  }
}

} // namespace fep::page
