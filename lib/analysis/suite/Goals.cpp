#include "analysis/suite/Goals.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/DenseSet.h"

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

std::vector<BitVector> Candidates::meeting(const Goals &From,
                                           const BitVector &Items) const {
  std::vector<BitVector> Sets;
  for (const unsigned Index : Items.set_bits())
    if (From.Items[Index].Tests.anyCommon(Tests))
      Sets.push_back(among(From.Items[Index].Tests));
  return Sets;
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
  for (const unsigned Index : Wanted.set_bits())
    if (const BitVector &Tests = From.Items[Index].Tests;
        Tests.anyCommon(Among.Tests)) {
      Items.push_back(Index);
      Requirements.push_back({Among.among(Tests), Hits});
    }
}

size_t Demands::met() const {
  llvm::DenseSet<unsigned> Met;
  for (const auto [Index, R] : llvm::zip_equal(Items, Requirements))
    if (R.Tests.any())
      Met.insert(Index);
  return Met.size();
}

} // namespace fep
