#include "suite/Fepc.h"

#include "suite/Bits.h"
#include "suite/Heuristics.h"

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

static std::vector<unsigned> shuffled(const BitVector &Tests,
                                      std::mt19937_64 &Random) {
  std::vector<unsigned> Order = positionsOf(Tests);
  llvm::shuffle(Order.begin(), Order.end(), Random);
  return Order;
}

BitVector growToHits(const BitVector &Base,
                     llvm::ArrayRef<Requirement> Statements,
                     const Candidates &Among, std::mt19937_64 &Random) {
  CoverProblem Problem = Among.problem(Statements);
  llvm::append_range(Problem.Keep, positionsOf(Base));
  const Core Left = takeGiven(std::move(Problem));
  BitVector Suite = coverInOrder(shuffled(Among.Tests, Random), Left);
  return Suite |= bitsAt(Left.Taken, Suite.size());
}

BitVector randomBase(llvm::ArrayRef<Requirement> Statements,
                     const Candidates &Among, std::mt19937_64 &Random) {
  std::vector<Requirement> Once = Statements;
  for (Requirement &R : Once)
    R.Hits = 1;
  const BitVector Drawn = growToHits({}, Once, Among, Random);
  for (Requirement &R : Once)
    R.Tests &= Drawn;
  return bitsAt(heuristicCover(Among.problem(Once), Heuristic::Hgs).Tests,
                Drawn.size());
}

BitVector growToSize(BitVector Base, size_t Size, const Candidates &Among,
                     std::mt19937_64 &Random) {
  BitVector Others = Among.Tests;
  std::vector<unsigned> Order = shuffled(Others.reset(Base), Random);
  Order.resize(
      std::min(Order.size(), Size - std::min<size_t>(Size, Base.count())));
  return Base |= bitsAt(Order, Base.size());
}

} // namespace fep
