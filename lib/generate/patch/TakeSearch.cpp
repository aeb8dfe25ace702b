#include "generate/patch/TakeSearch.h"

#include "analysis/suite/Cover.h"
#include "generate/scenario/Playing.h"
#include "support/Packing.h"
#include <cmath>

namespace fep {

/// The search within one program.
/// A library has far more living mutants than a program with a pool, so each
/// gets less of the search.
constexpr unsigned Impatience = 8;

struct TakeSearch::Lane {
  Lane(const Theatre &In, const Stage &On, llvm::ArrayRef<unsigned> Targets,
       Dictionary Known, uint64_t Seed, size_t JobsPerRound)
      : On(On),
        Learnt(On.onGround(Targets), std::move(Known),
               patienceFor(On.usualSteps()) / Impatience,
               [&All = In.All](const Input &Parent,
                               const VariationSources &From, Dice &Random) {
                 return inputOf(All, All.vary(takeOf(All, Parent),
                                              takeOf(All, From.Donor), From,
                                              Random));
               }),
        Search(On.ground(), On, Learnt, Seed, JobsPerRound) {}

  const Stage &On;
  Corpus Learnt;
  Explorer Search;
  /// The lane with the least of this has the next round. A round adds less if
  /// the last rounds have found something.
  double Turn = 0;
  unsigned FruitlessRounds = 0;
};

TakeSearch::TakeSearch(const Theatre &In,
                       llvm::ArrayRef<std::unique_ptr<Stage>> Stages,
                       llvm::ArrayRef<unsigned> Targets, uint64_t Seed,
                       size_t JobsPerRound)
    : In(In), Living(Targets.begin(), Targets.end()),
      Shown("Killing mutants", Targets.size(), "mutants") {
  const Dictionary Known = Dictionary::of(In.Stored.Subject);
  for (const auto &Each : Stages) {
    Lanes.push_back(
        std::make_unique<Lane>(In, *Each, Targets, Known, Seed, JobsPerRound));
    for (const Take &Original : Each->quickSeeds())
      Lanes.back()->Learnt.offer(inputOf(In.All, Original), {},
                                 /*IsWanted=*/true);
  }
}

TakeSearch::~TakeSearch() = default;

uint64_t TakeSearch::takesTried() const {
  uint64_t Count = 0;
  for (const auto &Each : Lanes)
    Count += Each->Search.inputsTried();
  return Count;
}

static bool isInLibrary(llvm::StringRef Fault, const Program &Subject) {
  const llvm::StringRef Place = Fault.split(" at ").second.rsplit(':').first;
  return llvm::any_of(Subject.Mutants, [&](const Mutant &M) {
    return Place.ends_with(M.Where.File);
  });
}

std::map<std::string, Take> TakeSearch::faults() const {
  std::map<std::string, Take> Found;
  for (const auto &Each : Lanes)
    for (const auto &[Fault, Cause] : Each->Search.faults())
      if (const Take Own = takeOf(In.All, Cause);
          isInLibrary(Fault, In.Stored.Subject) &&
          llvm::all_of(llvm::make_first_range(Own.Values),
                       [&](unsigned Index) {
                         return In.All.scenarioOf(Own).Literals[Index].isText();
                       }) &&
          Own.Steps == In.All.original(Own.Scenario).Steps)
        Found.try_emplace(Fault, Own);
  return Found;
}

/// Replaces each of \p Finds by what \p Work makes of it. Returns a bit for
/// each, which is clear if the deadline came first.
static llvm::Expected<llvm::BitVector> reviseAll(const WorkerSetup &Workers,
                                                 auto &Finds, const auto &Work,
                                                 Progress *Shown = nullptr) {
  llvm::BitVector IsDone(Finds.size());
  if (llvm::Error Problem = runJobs(
          Workers, Finds.size(),
          [&](Sandbox &Box, size_t Index) -> llvm::Expected<std::string> {
            llvm::Expected<Showing> Made =
                Work(Box, *Finds[Index].On, Finds[Index].Shown);
            if (!Made)
              return Made.takeError();
            return pack(*Made);
          },
          [&](size_t Index, llvm::StringRef Reply) {
            unpack(Reply, Finds[Index].Shown);
            IsDone.set(Index);
            if (Shown)
              Shown->advance();
            return llvm::Error::success();
          }))
    return Problem;
  return IsDone;
}

/// A showing that only names the \p Mutants which \p Own seems to kill.
static Showing claimOf(Take Own, llvm::ArrayRef<unsigned> Mutants) {
  Showing Claim = {std::move(Own)};
  for (const unsigned Each : Mutants)
    Claim.Witnesses[Each] = {};
  return Claim;
}

/// Finds the witnesses for \p Claims. The result lacks those that have none.
llvm::Expected<std::vector<TakeSearch::Find>>
TakeSearch::showAll(const WorkerSetup &Workers,
                    std::vector<Find> Claims) const {
  const auto Show = [&](Sandbox &Box, const Stage &On,
                        const Showing &Claim) -> llvm::Expected<Showing> {
    llvm::Expected<llvm::BitVector> Leaks = On.failing(Box, Claim.Own);
    if (!Leaks)
      return Leaks.takeError();
    if (Leaks->any() && !In.All.isOriginal(Claim.Own))
      return Showing();
    llvm::Expected<Showing> Made = On.show(Box, Claim.Own, killsOf(Claim));
    if (!Made || Leaks->none())
      return Made;
    // A case that leaks may get assertions, but no copy.
    return takeKillsInPlace(*Made, In.All);
  };
  llvm::Expected<llvm::BitVector> IsDone = reviseAll(Workers, Claims, Show);
  if (!IsDone)
    return IsDone.takeError();
  std::vector<Find> Found;
  for (const unsigned Index : IsDone->set_bits())
    if (!Claims[Index].Shown.Witnesses.empty())
      Found.push_back(std::move(Claims[Index]));
  return Found;
}

void TakeSearch::accept(Find Found) {
  std::erase_if(Found.Shown.Witnesses,
                [&](const auto &Entry) { return !Living.erase(Entry.first); });
  const std::vector<unsigned> Killed = killsOf(Found.Shown);
  Shown.advance(Killed.size());
  for (const auto &Each : Lanes)
    for (const unsigned Mutant : Each->On.onGround(Killed))
      Each->Learnt.drop(Mutant);
  if (Showing Within = takeKillsInPlace(Found.Shown, In.All);
      !Within.Witnesses.empty())
    InPlace.push_back({Found.On, std::move(Within)});
  if (!Found.Shown.Witnesses.empty())
    Copies.push_back(std::move(Found));
}

/// An assertion in an old case is the smallest addition. So the cases as they
/// are get the first chance at each mutant.
llvm::Error TakeSearch::tryOriginals(const WorkerSetup &Workers) {
  for (const auto &Each : Lanes) {
    const std::vector<unsigned> Mutants(Living.begin(), Living.end());
    std::vector<Find> Claims;
    for (const Take &Original : Each->On.seeds())
      Claims.push_back({&Each->On, {Original}});
    const auto Try = [&](Sandbox &Box, const Stage &On,
                         const Showing &Bare) -> llvm::Expected<Showing> {
      auto Kills = On.seemingKills(Box, Bare.Own, Mutants);
      if (!Kills)
        return Kills.takeError();
      return claimOf(Bare.Own, Kills->front());
    };
    if (llvm::Error Problem = reviseAll(Workers, Claims, Try).takeError())
      return Problem;
    // A mutant need not be shown by every case that kills it.
    constexpr unsigned MostClaims = 2;
    std::map<unsigned, unsigned> Counts;
    for (Find &Claim : Claims)
      std::erase_if(Claim.Shown.Witnesses, [&](const auto &Entry) {
        return ++Counts[Entry.first] > MostClaims;
      });
    llvm::erase_if(Claims, [](const Find &Claim) {
      return Claim.Shown.Witnesses.empty();
    });
    auto Found = showAll(Workers, std::move(Claims));
    if (!Found)
      return Found.takeError();
    for (Find &Proven : *Found)
      accept(std::move(Proven));
  }
  return llvm::Error::success();
}

llvm::Error TakeSearch::runRound(Lane &Own, const WorkerSetup &Workers,
                                 uint64_t MostTakes) {
  const size_t Lived = Living.size(), Entries = Own.Learnt.entries().size();
  const Clock::time_point Start = Clock::now();
  auto Killers = Own.Search.runRound(Workers, MostTakes);
  if (!Killers)
    return Killers.takeError();
  std::vector<Find> Claims;
  for (const Killer &Each : *Killers)
    Claims.push_back({&Own.On, claimOf(takeOf(In.All, Each.Own),
                                       Own.On.inStore(Each.Kills))});
  auto Found = showAll(Workers, std::move(Claims));
  if (!Found)
    return Found.takeError();
  for (Find &Each : *Found)
    accept(std::move(Each));
  for (const Killer &Each : *Killers)
    for (const unsigned Mutant : Each.Kills)
      if (Living.contains(Own.On.inStore(Mutant).front()))
        Own.Learnt.revive(Mutant);
  Own.FruitlessRounds = Living.size() < Lived ? 0 : Own.FruitlessRounds + 1;
  const bool HasLearnt = Own.Learnt.entries().size() > Entries;
  // A search with no deadline must repeat, so it cannot go by the clock.
  const double Cost = Workers.Deadline ? secondsSince(Start) : 1;
  Own.Turn += Cost * std::sqrt(1 + Own.FruitlessRounds) * (HasLearnt ? 1 : 4);
  return llvm::Error::success();
}

llvm::Error TakeSearch::search(const WorkerSetup &Workers, uint64_t MostTakes) {
  if (Workers.Deadline)
    Shown.endsWithin(-secondsSince(*Workers.Deadline));
  if (llvm::Error Problem = tryOriginals(Workers))
    return Problem;
  // A round whose takes are all sifted out must count too.
  for (uint64_t Rounds = 0;
       !Workers.isOverdue() && std::max(Rounds, takesTried()) < MostTakes;
       ++Rounds) {
    Lane *Next = nullptr;
    for (const auto &Each : Lanes)
      if ((!Next || Each->Turn < Next->Turn) &&
          !Each->Learnt.entries().empty() && !Each->Learnt.living().empty())
        Next = Each.get();
    if (!Next)
      break;
    if (llvm::Error Problem =
            runRound(*Next, Workers, MostTakes - takesTried()))
      return Problem;
  }

  Shown.erase();
  return llvm::Error::success();
}

llvm::Error TakeSearch::trimCopies(const WorkerSetup &Workers) {
  // Nobody would want a copy of a long case for the sake of one literal.
  constexpr size_t MostUntrimmedSteps = 12;
  std::ranges::stable_sort(Copies, std::greater(), [](const Find &Each) {
    return Each.Shown.Witnesses.size();
  });
  Progress Bar("Trimming the tests", Copies.size(), "tests");
  const auto Trim = [&](Sandbox &Box, const Stage &On, const Showing &Start) {
    return trimmed(Box, On, In.All, Start);
  };
  llvm::Expected<llvm::BitVector> IsDone =
      reviseAll(Workers, Copies, Trim, &Bar);
  if (!IsDone)
    return IsDone.takeError();
  for (auto [Index, Each] : llvm::enumerate(std::exchange(Copies, {})))
    if ((*IsDone)[Index] ||
        In.All.optionalSteps(Each.Shown.Own).size() <= MostUntrimmedSteps)
      Copies.push_back(Each);
  return llvm::Error::success();
}

/// The fewest of \p Claims that have all their mutants, each with only those
/// that no claim before it has.
static auto fewestClaims(auto Claims) {
  CoverProblem Problem;
  std::map<unsigned, llvm::BitVector> Killers;
  for (const auto &[Index, Each] : llvm::enumerate(Claims)) {
    constexpr double StepsOfFrame = 4;
    Problem.Costs.push_back(StepsOfFrame +
                            static_cast<double>(Each.Shown.Own.Steps.size()));
    for (const unsigned Mutant : killsOf(Each.Shown))
      Killers.try_emplace(Mutant, Claims.size()).first->second.set(Index);
  }
  for (llvm::BitVector &Column : llvm::make_second_range(Killers))
    Problem.Requirements.push_back({std::move(Column)});
  decltype(Claims) Chosen;
  std::set<unsigned> Killed;
  for (const unsigned Index : searchedCover(std::move(Problem)).Tests) {
    Chosen.push_back(std::move(Claims[Index]));
    std::erase_if(Chosen.back().Shown.Witnesses, [&](const auto &Entry) {
      return !Killed.insert(Entry.first).second;
    });
  }
  return Chosen;
}

/// A copy was found for a few mutants, and may kill those of other copies too.
llvm::Error TakeSearch::dropNeedlessCopies(const WorkerSetup &Workers) {
  std::vector<unsigned> Killed;
  for (const Find &Each : Copies)
    llvm::append_range(Killed, killsOf(Each.Shown));
  std::vector<Find> Claims = Copies;
  const auto Widen = [&](Sandbox &Box, const Stage &On,
                         const Showing &Own) -> llvm::Expected<Showing> {
    auto Kills = On.seemingKills(Box, Own.Own, Killed);
    if (!Kills)
      return Kills.takeError();
    llvm::append_range(Kills->front(), killsOf(Own));
    return claimOf(Own.Own, Kills->front());
  };
  if (llvm::Error Problem = reviseAll(Workers, Claims, Widen).takeError())
    return Problem;
  auto Chosen = showAll(Workers, fewestClaims(std::move(Claims)));
  if (!Chosen)
    return Chosen.takeError();
  // What only seemed to be killed stays with its first copy.
  std::set<unsigned> Covered;
  for (const Find &Each : *Chosen)
    for (const unsigned Mutant : killsOf(Each.Shown))
      Covered.insert(Mutant);
  for (Find &Each : Copies) {
    std::erase_if(Each.Shown.Witnesses, [&](const auto &Entry) {
      return Covered.contains(Entry.first);
    });
    const auto Same = llvm::find_if(*Chosen, [&](const Find &Other) {
      return Other.Shown.Own == Each.Shown.Own &&
             Other.Shown.Values == Each.Shown.Values;
    });
    if (Same != Chosen->end())
      Same->Shown.Witnesses.merge(Each.Shown.Witnesses);
    else if (!Each.Shown.Witnesses.empty())
      Chosen->push_back(std::move(Each));
  }
  Copies = std::move(*Chosen);
  return llvm::Error::success();
}

llvm::Expected<std::vector<StagedAddition>>
TakeSearch::additions(const WorkerSetup &Workers) {
  if (llvm::Error Problem = trimCopies(Workers))
    return Problem;
  if (!Copies.empty())
    if (llvm::Error Problem = dropNeedlessCopies(In.Workers))
      return Problem;
  std::vector<StagedAddition> Made;
  for (const auto *Finds : {&InPlace, &Copies})
    for (const Find &Each : *Finds)
      Made.push_back({additionOf(Each.Shown, Finds == &InPlace), Each.On});
  std::ranges::stable_sort(
      Made, {}, [](const Addition &Each) { return Each.Own.Scenario; });
  return Made;
}

} // namespace fep
