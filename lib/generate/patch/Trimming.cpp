#include "generate/patch/Trimming.h"

#include "generate/search/Shrink.h"

namespace fep {

std::vector<unsigned> killsOf(const Showing &Shown) {
  const auto Killed = llvm::make_first_range(Shown.Witnesses);
  return {Killed.begin(), Killed.end()};
}

Addition additionOf(const Showing &Shown, bool IsInPlace) {
  Addition Made = {Shown.Own, Shown.Values, {}, IsInPlace, killsOf(Shown)};
  for (auto Left = Shown.Witnesses; !Left.empty();) {
    std::map<ObservationId, size_t> Kills;
    for (const auto &Witnesses : llvm::make_second_range(Left))
      for (const ObservationId Id : Witnesses)
        ++Kills[Id];
    // A low number within its view is a short path. Late in a case, an
    // assertion follows those that the case has.
    const ObservationId Best =
        std::ranges::max_element(Kills, {}, [](const auto &Entry) {
          return std::tuple(Entry.second,
                            ~(Entry.first % ValueView::MostObservables),
                            Entry.first);
        })->first;
    Made.Asserted.insert(Best);
    std::erase_if(Left, [&](const auto &Entry) {
      return llvm::is_contained(Entry.second, Best);
    });
  }
  return Made;
}

Showing takeKillsInPlace(Showing &Shown, const Repertoire &All) {
  Showing InPlace = {Shown.Own, Shown.Values};
  if (!All.isOriginal(Shown.Own))
    return InPlace;
  for (const auto &[Mutant, Witnesses] : Shown.Witnesses)
    for (const ObservationId Id : Witnesses)
      if (hasPlaceFor(All.scenarioOf(Shown.Own), Id))
        InPlace.Witnesses[Mutant].push_back(Id);
  for (const unsigned Mutant : killsOf(InPlace))
    Shown.Witnesses.erase(Mutant);
  return InPlace;
}

namespace {

class Trimmer {
public:
  Trimmer(Sandbox &Box, const Stage &On, const Repertoire &All,
          const Showing &Start)
      : Box(Box), On(On), All(All), Start(Start), Kills(killsOf(Start)),
        History{Start.Own} {}

  llvm::Expected<Showing> run() {
    for (const auto Pass : {&Trimmer::dropSteps, &Trimmer::restoreLiterals,
                            &Trimmer::shortenStrings, &Trimmer::dropSteps})
      if (llvm::Error Problem = (this->*Pass)())
        return Problem;
    // The quick trials see neither a use of freed memory, nor whether a value
    // is fit for an assertion.
    for (size_t Index = History.size() - 1; Index > 0; Index /= 2) {
      llvm::Expected<Showing> Shown = On.show(Box, History[Index], Kills);
      if (!Shown || Shown->Witnesses.size() == Kills.size())
        return Shown;
    }
    return Start;
  }

private:
  using Cut = std::function<Take(Take)>;

  /// A bit for each of \p Takes, set if it seems to do as well as the start.
  llvm::Expected<llvm::BitVector> holding(llvm::ArrayRef<Take> Takes) const {
    llvm::Expected<llvm::BitVector> Holds = On.failing(Box, Takes);
    if (!Holds)
      return Holds;
    Holds->flip();
    // Most takes that lose a kill are found out by a few of the mutants.
    constexpr size_t Few = 2;
    const llvm::ArrayRef<unsigned> Mutants = Kills;
    for (const llvm::ArrayRef<unsigned> Some :
         {Mutants.take_front(Few),
          Mutants.drop_front(std::min(Few, Mutants.size()))}) {
      if (Some.empty())
        break;
      const auto Indices = llvm::to_vector(Holds->set_bits());
      std::vector<Take> Left;
      for (const unsigned Index : Indices)
        Left.push_back(Takes[Index]);
      auto Found = On.seemingKills(Box, Left, Some);
      if (!Found)
        return Found.takeError();
      for (const auto &[Index, Killed] : llvm::zip_equal(Indices, *Found))
        (*Holds)[Index] = Killed.size() == Some.size();
    }
    return Holds;
  }

  /// Tries each of \p Cuts alone, and then more and more of the good ones
  /// together. Returns whether any was made.
  llvm::Expected<bool> apply(llvm::ArrayRef<Cut> Cuts) {
    std::vector<Take> Tries, Together;
    for (const Cut &Each : Cuts)
      Tries.push_back(Each(History.back()));
    llvm::Expected<llvm::BitVector> Alone = holding(Tries);
    if (!Alone)
      return Alone.takeError();
    for (const unsigned Index : Alone->set_bits())
      if (const Take &Last =
              Together.empty() ? History.back() : Together.back();
          Cuts[Index](Last) != Last)
        Together.push_back(Cuts[Index](Last));
    if (Together.empty())
      return false;
    auto Holds = holding(llvm::ArrayRef(Together).drop_front());
    if (!Holds)
      return Holds.takeError();
    History.push_back(Together[Holds->find_last() + 1]);
    return true;
  }

  llvm::Error dropSteps() {
    constexpr size_t FirstPieces = 4, MostPasses = 12;
    size_t Length = All.optionalSteps(History.back()).size() / FirstPieces + 1;
    for (size_t Pass = 0; Pass < MostPasses; ++Pass, Length = Length / 4 + 1) {
      const std::vector<unsigned> Optional = All.optionalSteps(History.back());
      std::vector<Cut> Cuts;
      for (llvm::ArrayRef<unsigned> Rest = Optional; !Rest.empty();
           Rest = Rest.drop_back(std::min(Length, Rest.size())))
        Cuts.emplace_back([this, Piece = Rest.take_back(Length)](Take Own) {
          return All.without(std::move(Own), Piece);
        });
      llvm::Expected<bool> HasCut = apply(Cuts);
      if (!HasCut || (!*HasCut && Length == 1))
        return HasCut.takeError();
    }
    return llvm::Error::success();
  }

  llvm::Error restoreLiterals() {
    std::vector<Cut> Cuts;
    for (const unsigned Index : llvm::make_first_range(History.back().Values))
      Cuts.emplace_back([Index](Take Own) {
        Own.Values.erase(Index);
        return Own;
      });
    return apply(Cuts).takeError();
  }

  llvm::Error shortenString(unsigned Index) {
    const size_t MostCuts = On.ground().UsesSnapshots ? 24 : 4;
    const auto With = [&, Base = History.back()](const Input &Value) {
      Take Own = Base;
      Own.Values[Index] = Value.Parts.front().Bytes;
      return Own;
    };
    const auto Holds = [&](llvm::ArrayRef<Input> Tries) {
      return holding(llvm::to_vector(llvm::map_range(Tries, With)));
    };
    llvm::Expected<std::vector<Input>> Steps =
        shrink({{{InputPart::StandardInput, History.back().Values.at(Index)}}},
               Holds, MostCuts);
    if (Steps && Steps->size() > 1)
      History.push_back(With(Steps->back()));
    return Steps.takeError();
  }

  llvm::Error shortenStrings() {
    const Take Before = History.back();
    for (const unsigned Index : llvm::make_first_range(Before.Values))
      if (All.scenarioOf(Before).Literals[Index].isText())
        if (llvm::Error Problem = shortenString(Index))
          return Problem;
    return llvm::Error::success();
  }

  Sandbox &Box;
  const Stage &On;
  const Repertoire &All;
  const Showing &Start;
  const std::vector<unsigned> Kills;
  /// Ever smaller takes, from the start's.
  std::vector<Take> History;
};

} // namespace

llvm::Expected<Showing> trimmed(Sandbox &Box, const Stage &On,
                                const Repertoire &All, const Showing &Start) {
  return Trimmer(Box, On, All, Start).run();
}

} // namespace fep
