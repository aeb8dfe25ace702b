#include "analysis/suite/Fepc.h"

namespace fep {

using llvm::BitVector;

Demands hitDemands(const Program &Subject, const Tally &Counts,
                   const Estimator &With, const Goals &From,
                   const Candidates &Among, const BitVector &Hidden) {
  Demands Statements;
  for (std::vector<size_t> &Mutants : mutantsByOwner(Subject)) {
    const size_t Index = Statements.Items.size();
    llvm::erase_if(Mutants, [&](size_t Mutant) {
      return !Hidden.empty() && Hidden[Mutant];
    });
    std::vector<Trials> Found;
    for (const size_t Mutant : Mutants)
      Found.push_back(Counts.trials(Mutant));
    const uint64_t Hits =
        estimateAmong(Mutants, Found, Counts.executions(Index), Counts, With)
            .HitNumber.value_or(1);
    Statements.Items.push_back(Subject.Mutants.size() + Index);
    Statements.Requirements.push_back(
        {Among.among(From.Items[Statements.Items.back()].Tests),
         static_cast<unsigned>(std::min<uint64_t>(Hits, UINT32_MAX))});
  }
  return Statements;
}

Suite randomFepcSuite(llvm::ArrayRef<Requirement> Statements,
                      const Candidates &Among, Draws::Random &Dice) {
  std::vector<uint64_t> Hits;
  for (const Requirement &R : Statements)
    Hits.push_back(R.Hits);
  const Draws From(Statements, Among);
  return From.growToHits(From.base(Dice), From.quota(Hits), Dice);
}

} // namespace fep
