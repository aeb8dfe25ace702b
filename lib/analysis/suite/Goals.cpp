#include "analysis/suite/Goals.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/DenseSet.h"
#include <unordered_map>

namespace fep {

using llvm::BitVector;

const Goal *Goals::named(llvm::StringRef Name) const {
  const auto Found = std::ranges::find(All, Name, &Goal::Name);
  return Found == All.end() ? nullptr : &*Found;
}

void Goals::addColumns(std::string Name, std::vector<std::string> Ids,
                       std::vector<BitVector> Tests) {
  All.push_back({std::move(Name), {}});
  for (auto [Id, Meeting] : llvm::zip_equal(Ids, Tests)) {
    All.back().Items.push_back(Items.size());
    Items.push_back({ColumnKind, std::move(Id), std::move(Meeting)});
  }
}

BitVector Goals::itemsOf(llvm::ArrayRef<std::string> Names) const {
  BitVector Wanted(Items.size());
  for (const Goal &Each : All)
    if (llvm::is_contained(Names, Each.Name))
      Wanted |= bitsAt(Each.Items, Items.size());
  return Wanted;
}

Score Goals::keptBy(const Goal &Wanted, const BitVector &Suite,
                    const BitVector &Pool) const {
  Score Kept;
  for (const unsigned Index : Wanted.Items) {
    Kept.Total += Items[Index].Tests.anyCommon(Pool) ? 1 : 0;
    Kept.Covered += Items[Index].Tests.anyCommon(Suite) ? 1 : 0;
  }
  return Kept;
}

BitVector Candidates::among(BitVector Meeting) const {
  if ((Meeting &= Tests).anyCommon(Cases))
    Meeting.reset(Programs);
  return Meeting;
}

BitVector Candidates::given() const {
  BitVector Given = bitsAt(Keep, Tests.size());
  for (const unsigned Test : Tests.set_bits())
    if (Costs[Test] == 0)
      Given.set(Test);
  return Given;
}

CoverProblem Candidates::problem(std::vector<Requirement> Requirements) const {
  CoverProblem Problem = {Costs, std::move(Requirements), Keep};
  // The cover would keep a test that costs 0, even one that is no candidate.
  for (const auto &[Test, Cost] : llvm::enumerate(Problem.Costs))
    if (!Tests[Test])
      Cost = 1;
  return Problem;
}

void Demands::add(const Goals &From, const BitVector &Wanted,
                  const Candidates &Among, unsigned Hits) {
  std::unordered_map<uint64_t, size_t> ByDigest;
  for (const unsigned Index : Wanted.set_bits()) {
    BitVector Tests = Among.among(From.Items[Index].Tests);
    if (Tests.none())
      continue;
    const auto [Entry, IsNew] =
        ByDigest.try_emplace(digest(Tests), Requirements.size());
    if (IsNew) {
      Items.push_back(Index);
      Requirements.push_back({std::move(Tests), Hits});
    } else {
      Merged.push_back(Index);
      ++Requirements[Entry->second].Copies;
    }
  }
}

std::vector<Requirement> distinctRequirements(const Goals &From,
                                              const BitVector &Wanted,
                                              const Candidates &Among) {
  Demands Asked;
  Asked.add(From, Wanted, Among, 1);
  return std::move(Asked.Requirements);
}

size_t Demands::met() const {
  llvm::DenseSet<unsigned> Met(Merged.begin(), Merged.end());
  for (const auto [Index, R] : llvm::zip_equal(Items, Requirements))
    if (R.Tests.any())
      Met.insert(Index);
  return Met.size();
}

} // namespace fep
