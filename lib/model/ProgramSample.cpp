#include "model/ProgramSample.h"

#include "model/Sampling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace fep {
namespace {

class ProgramSampler {
public:
  ProgramSampler(llvm::ArrayRef<Unit> Units,
                 llvm::ArrayRef<const Mutant *> Mutants)
      : Units(Units), Mutants(Mutants), Kept(Mutants.size()) {
    std::iota(Kept.begin(), Kept.end(), 0);
  }

  std::vector<unsigned> run() {
    if (const uint64_t Room = commonBound(&Selection::PerStatement))
      keepLowest(Room, Draw::PerStatement);
    applyCutoffs();
    if (const uint64_t Room = commonBound(&Selection::Count))
      keepLowest(Room, Draw::Count);
    return std::move(Kept);
  }

private:
  /// The loosest of the units' bounds, or zero if some unit was built with
  /// none.
  uint64_t commonBound(uint64_t Selection::*Bound) const {
    uint64_t Loosest = 0;
    for (const Unit &U : Units) {
      if (U.Chosen.*Bound == 0)
        return 0;
      Loosest = std::max(Loosest, U.Chosen.*Bound);
    }
    return Loosest;
  }

  uint64_t rank(unsigned Index, uint64_t Seed, Draw For) const {
    return rankOf(keyOf(Mutants[Index]->Id), Seed, For);
  }

  void keepLowest(uint64_t Room, Draw For) {
    std::map<unsigned, Lowest<unsigned>> Groups;
    std::vector<unsigned> Rest;
    for (const unsigned Index : Kept) {
      const std::optional<unsigned> Group =
          For == Draw::Count ? 0 : Mutants[Index]->Owner;
      if (Group)
        Groups.try_emplace(*Group, Room)
            .first->second.offer(rank(Index, Units[0].Chosen.Seed, For), Index,
                                 [&] { return Index; });
      else
        Rest.push_back(Index);
    }
    for (auto &[Group, Members] : Groups)
      for (const auto &Member : Members.take())
        Rest.push_back(Member.Item);
    llvm::sort(Rest);
    Kept = std::move(Rest);
  }

  /// If one unit had to leave mutants out of a file, the other units leave out
  /// the same ones.
  void applyCutoffs() {
    llvm::StringMap<const Selection *> Strictest;
    for (const Unit &U : Units) {
      if (!U.Chosen.Cutoff)
        continue;
      for (const SourceFile &File :
           llvm::concat<const SourceFile>(llvm::ArrayRef(U.Source), U.Included))
        if (const Selection *&Known = Strictest[File.Path];
            !Known || U.Chosen.Cutoff < Known->Cutoff)
          Known = &U.Chosen;
    }
    llvm::erase_if(Kept, [&](unsigned Index) {
      const Selection *By = Strictest.lookup(Mutants[Index]->Where.File);
      return By && rank(Index, By->Seed, Draw::Count) > By->Cutoff;
    });
  }

  llvm::ArrayRef<Unit> Units;
  llvm::ArrayRef<const Mutant *> Mutants;
  std::vector<unsigned> Kept;
};

/// A function that several units hold is counted once, from the unit in which
/// it has the most mutants.
FunctionCounts sumOverFunctions(llvm::ArrayRef<Unit> Units) {
  const auto Generated = [](const FunctionCounts &F) {
    return F.Eligible + F.Excluded.total();
  };
  std::map<std::pair<llvm::StringRef, llvm::StringRef>, const FunctionCounts *>
      Largest;
  for (const Unit &U : Units)
    for (const FunctionCounts &F : U.Chosen.Functions)
      if (const FunctionCounts *&Known = Largest[{F.File, F.Name}];
          !Known || Generated(F) > Generated(*Known))
        Known = &F;
  FunctionCounts Sum;
  for (const FunctionCounts *F : llvm::make_second_range(Largest)) {
    Sum.Eligible += F->Eligible;
    for (auto [Total, Count] : llvm::zip(Sum.Excluded.Items, F->Excluded.Items))
      Total += Count;
  }
  return Sum;
}

} // namespace

std::vector<unsigned> sampleProgram(llvm::ArrayRef<Unit> Units,
                                    llvm::ArrayRef<const Mutant *> Mutants) {
  return ProgramSampler(Units, Mutants).run();
}

void describeChoice(llvm::ArrayRef<Unit> Units, Assembly &Whole) {
  if (!Units.empty())
    Whole.Unmatched = Units[0].Chosen.Unmatched;
  bool PassedLimit = false;
  for (const Unit &U : Units) {
    PassedLimit |= U.Chosen.PassedLimit;
    for (const std::string &Option : U.Chosen.Options)
      if (!llvm::is_contained(Whole.Choice, Option))
        Whole.Choice.push_back(Option);
    llvm::erase_if(Whole.Unmatched, [&](const std::string &Pattern) {
      return !llvm::is_contained(U.Chosen.Unmatched, Pattern);
    });
  }
  const FunctionCounts Sum = sumOverFunctions(Units);
  Whole.Excluded = Sum.Excluded;
  Whole.Excluded[PassedLimit ? Exclusion::Limit : Exclusion::Sample] +=
      Sum.Eligible -
      std::min<uint64_t>(Sum.Eligible, Whole.Subject.Mutants.size());
}

} // namespace fep
