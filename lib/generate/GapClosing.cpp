#include "generate/GapClosing.h"

#include "generate/Subject.h"
#include "generate/search/Shrink.h"
#include "model/PlaceFilter.h"
#include "support/Progress.h"

namespace fep {

std::vector<ComponentRef> gapsWithin(const GenerateRequest &Request,
                                     const ScoredRun &Stored) {
  std::vector<ComponentRef> Gaps;
  if (!Request.Covers->IsUniqueCause)
    Gaps = Stored.requirements(*Request.Covers);
  else
    for (const TruthTable &Each : Stored.truthTables())
      if (!missingForUniqueCause(Each, Stored.Counts, Stored.Excluded).empty())
        for (const TruthTable::Row &Way : Each.Rows)
          Gaps.push_back(Way.Evaluation);
  PlaceFilter Places(Request.Within);
  llvm::erase_if(Gaps, [&](ComponentRef Which) {
    const Component &Own = Stored.subject()[Which];
    return Stored.Counts.covers(Which) || Stored.Excluded.contains(Which) ||
           Places.excludes(placeWithin(Request, Own.Where), Own.Function);
  });
  return Gaps;
}

GapCloser::GapCloser(llvm::ArrayRef<ComponentRef> Gaps, const Program &Stored,
                     const Program &Built) {
  std::set<std::pair<ComponentKind, llvm::StringRef>> Wanted;
  for (const ComponentRef Each : Gaps)
    Wanted.emplace(Each.Kind, Stored[Each].Id);
  for (const ComponentRef Each : Built.components(AllKinds))
    if (Wanted.contains({Each.Kind, Built[Each].Id}))
      Open.insert(Each);
}

/// A bit for each of \p Inputs, set if the original has no fault on it.
static llvm::Expected<llvm::BitVector> soundAmong(llvm::ArrayRef<Input> Inputs,
                                                  const PolishTools &With) {
  WorkerSetup ToTheEnd = With.Workers;
  ToTheEnd.Deadline.reset();
  ToTheEnd.HeedsStop = false;
  return With.Checker.soundAmong(Inputs, ToTheEnd);
}

llvm::Error GapCloser::judge(llvm::ArrayRef<Input> Inputs,
                             const PolishTools &With) {
  auto Tried = With.Judge.judge(Inputs, {});
  if (!Tried)
    return Tried.takeError();
  for (ProvenTest &Each : *Tried) {
    const auto Closes = llvm::to_vector(llvm::make_filter_range(
        Open, [&](ComponentRef Which) { return Each.covers(Which); }));
    if (Closes.empty())
      continue;
    llvm::Expected<llvm::BitVector> IsSound = soundAmong(Each.Own, With);
    if (!IsSound)
      return IsSound.takeError();
    if (IsSound->none())
      continue;
    for (const ComponentRef Which : Closes)
      Open.erase(Which);
    Tests.push_back({std::move(Each), {Closes.begin(), Closes.end()}});
  }
  return llvm::Error::success();
}

llvm::Error GapCloser::search(Explorer &Search, const Corpus &Learnt,
                              const PolishTools &With, uint64_t MostInputs) {
  Progress Shown("Closing gaps", Open.size(), "requirements");
  if (With.Workers.Deadline)
    Shown.endsWithin(-secondsSince(*With.Workers.Deadline));
  size_t Judged = Learnt.entries().size();
  while (!Open.empty() && !With.Workers.isOverdue() &&
         Search.inputsTried() < MostInputs) {
    if (llvm::Error Problem =
            Search.runRound(With.Workers, MostInputs - Search.inputsTried())
                .takeError())
      return Problem;
    std::vector<Input> New;
    for (; Judged < Learnt.entries().size(); ++Judged)
      New.push_back(Learnt.entries()[Judged].Own);
    const size_t Before = Open.size();
    if (llvm::Error Problem = judge(New, With))
      return Problem;
    Shown.advance(Before - Open.size());
  }
  Shown.erase();
  return llvm::Error::success();
}

/// Makes \p Each as small as it can be while it closes its gaps.
static llvm::Error shrinkCloser(GapCloser::Closer &Each,
                                const PolishTools &With) {
  constexpr size_t MostCuts = 16;
  std::map<Input, ProvenTest> Good;
  const auto Holds =
      [&](llvm::ArrayRef<Input> Tries) -> llvm::Expected<llvm::BitVector> {
    auto Tried = With.Judge.judge(
        With.Workers.isOverdue() ? Tries.take_front(0) : Tries, {});
    if (!Tried)
      return Tried.takeError();
    for (const ProvenTest &Small : *Tried)
      if (llvm::all_of(Each.Closes,
                       [&](ComponentRef Which) { return Small.covers(Which); }))
        Good.emplace(Small.Own, Small);
    llvm::BitVector Closes;
    for (const Input &Try : Tries)
      Closes.push_back(Good.contains(Try));
    return Closes;
  };
  llvm::Expected<std::vector<Input>> Steps =
      shrink(Each.Test.Own, Holds, MostCuts);
  if (!Steps)
    return Steps.takeError();
  llvm::Expected<llvm::BitVector> IsSound = soundAmong(*Steps, With);
  if (!IsSound)
    return IsSound.takeError();
  if (const int Last = IsSound->find_last(); Last > 0)
    Each.Test = Good.at((*Steps)[Last]);
  return llvm::Error::success();
}

llvm::Error GapCloser::polish(const PolishTools &With) {
  // A later test has come further, and often passes the gaps of earlier ones.
  std::vector<Closer> Few;
  for (Closer &Each : llvm::reverse(Tests)) {
    for (Closer &Later : Few)
      llvm::erase_if(Each.Closes, [&](ComponentRef Which) {
        if (Later.Test.covers(Which))
          Later.Closes.push_back(Which);
        return Later.Test.covers(Which);
      });
    if (!Each.Closes.empty())
      Few.push_back(std::move(Each));
  }
  Tests = std::move(Few);
  for (Closer &Each : Tests)
    if (llvm::Error Problem = shrinkCloser(Each, With))
      return Problem;
  return llvm::Error::success();
}

} // namespace fep
