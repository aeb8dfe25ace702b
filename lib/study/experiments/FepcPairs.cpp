#include "study/experiments/FepcPairs.h"

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Selector.h"
#include "study/experiments/FaultSets.h"
#include "support/Progress.h"
#include "llvm/Support/Parallel.h"
#include <fmt/core.h>

namespace fep {

namespace {

class Trial {
public:
  Trial(const StudySubject &Of, const StudyDesign &Plan,
        std::vector<FaultSet> Sets)
      : Of(Of), Plan(Plan), Sets(std::move(Sets)),
        From(Of.drawsFor(Of.Required)) {}

  void run(llvm::ArrayRef<FepColumn> Methods);
  void addSelector();

  FepcFindings Found;

private:
  FepcLevel drawLevel(const FepColumn &Feps, Fraction Confidence,
                      llvm::ArrayRef<Suite> Bases, Contender Kind,
                      llvm::ArrayRef<FaultSet> On);

  const StudySubject &Of;
  const StudyDesign &Plan;
  const std::vector<FaultSet> Sets;
  const Draws From;
};

} // namespace

/// The FEPs by \p Method, without the mutants \p Hidden, whose indices must be
/// sorted.
static FepColumn estimated(const StudySubject &Of, const std::string &Method,
                           llvm::ArrayRef<unsigned> Hidden = {}) {
  std::vector<std::vector<Trials>> Owned(Of.Required.size());
  for (const auto &[Index, M] : llvm::enumerate(Of.Mutants))
    if (M.Owner && !llvm::binary_search(Hidden, Index))
      Owned[*M.Owner].push_back(M.Cells);
  const Estimator With = {Method == "basic" ? Method::Basic
                                            : Method::Collapsed};
  FepColumn Feps = {Method};
  for (const auto &[Statement, Mutants] : llvm::enumerate(Owned))
    if (const unsigned Tests =
            Of.Known.Items[Of.Required[Statement]].Tests.count())
      if (const std::optional<Fraction> Fep =
              estimate(Mutants, Tests, With).Fep)
        Feps.Rows.push_back({static_cast<unsigned>(Statement), *Fep});
  return Feps;
}

FepcLevel Trial::drawLevel(const FepColumn &Feps, Fraction Confidence,
                           llvm::ArrayRef<Suite> Bases, Contender Kind,
                           llvm::ArrayRef<FaultSet> On) {
  FepcLevel Level = {Confidence.value(), {}};
  std::vector<uint64_t> Hits(Of.Required.size(), 1);
  for (const auto &[Statement, Fep] : Feps.Rows) {
    const uint64_t Wanted = hitNumber(Fep, Confidence);
    Level.HitNumbers.push_back(Wanted);
    Level.Short +=
        Of.Known.Items[Of.Required[Statement]].Tests.count() < Wanted ? 1 : 0;
    Hits[Statement] = std::max(Hits[Statement], Wanted);
  }
  const Draws::Quota Needs = From.quota(Hits);

  for (const FaultSet &Set : On)
    Found.Batches.push_back({Of.Name, Feps.Method, Set.Name, Kind,
                             Level.Confidence, Set.Items.size(),
                             std::vector<SuitePair>(Bases.size())});
  const auto Own = llvm::MutableArrayRef(Found.Batches).take_back(On.size());
  Level.Sizes.resize(Bases.size());
  const std::string Purpose = fmt::format("pair {}", Level.Confidence);
  llvm::parallelFor(0, Bases.size(), [&](size_t Pair) {
    Draws::Random Random = randomFor(Plan.Seed, Purpose, Pair);
    const Suite Fepc = From.growToHits(Bases[Pair], Needs, Random);
    const Suite Asc = From.growToSize(Bases[Pair], Fepc.size(), Random);
    Level.Sizes[Pair] = static_cast<double>(Fepc.size());
    for (auto [Batch, Set] : llvm::zip_equal(Own, On))
      Batch.Pairs[Pair] = {static_cast<unsigned>(Fepc.size()),
                           Set.foundBy(Fepc).count(), Set.foundBy(Asc).count()};
  });
  return Level;
}

void Trial::run(llvm::ArrayRef<FepColumn> Methods) {
  std::vector<std::pair<const FaultSet *, FepColumn>> HeldOut;
  for (const FepColumn &Feps : Methods) {
    Found.Estimates.push_back({Of.Name, Feps.Method});
    for (const FepColumn::Row &Each : Feps.Rows)
      Found.Estimates.back().Feps.push_back(Each.Fep);
    for (const FaultSet &Set : Sets)
      if (Set.isOfMutants() && Of.GivenFeps.empty())
        HeldOut.emplace_back(&Set, estimated(Of, Feps.Method, Set.Items));
  }

  Progress Done("Drawing pairs for " + Of.Name, Plan.Confidences.size(),
                "levels");
  for (const Fraction Confidence : Plan.Confidences) {
    // The methods share their bases, which makes them easier to compare.
    std::vector<Suite> Bases(Plan.Repeats);
    const std::string Purpose = fmt::format("base {}", Confidence.value());
    llvm::parallelFor(0, Bases.size(), [&](size_t Pair) {
      Draws::Random Random = randomFor(Plan.Seed, Purpose, Pair);
      Bases[Pair] = From.base(Random);
    });
    for (auto [Feps, Into] : llvm::zip_equal(Methods, Found.Estimates))
      Into.Levels.push_back(
          drawLevel(Feps, Confidence, Bases, Contender::Fepc, Sets));
    for (const auto &[Set, Feps] : HeldOut)
      drawLevel(Feps, Confidence, Bases, Contender::HeldOut, *Set);
    Done.advance();
  }
}

void Trial::addSelector() {
  double Largest = 0;
  for (const FepcEstimates &Each : Found.Estimates)
    for (const FepcLevel &Level : Each.Levels)
      Largest = std::max(Largest, *llvm::max_element(Level.Sizes));
  std::vector<uint64_t> Seeds;
  while (Seeds.size() < SelectorOrders)
    Seeds.push_back(randomFor(Plan.Seed, "selector", Seeds.size())());
  const std::vector<PairBatch> Rivals = Found.Batches;
  for (const FaultSet &Set : Sets) {
    llvm::BitVector Items = Of.Selectable;
    Items.reset(bitsAt(Set.Items, Items.size()));
    // A smaller suite of the selector's is the start of a larger one.
    std::vector<std::vector<unsigned>> FoundByFirst;
    for (const Suite &Order : selectWithEach(
             Of.Known, Items, Of.Among, static_cast<size_t>(Largest), Seeds)) {
      llvm::BitVector SoFar(Set.Items.size());
      std::vector<unsigned> &Counts = FoundByFirst.emplace_back(1);
      for (const unsigned Test : Order)
        Counts.push_back((SoFar |= Set.foundBy(Test)).count());
      Counts.resize(static_cast<size_t>(Largest) + 1, Counts.back());
    }
    for (PairBatch Batch : Rivals) {
      if (Batch.Kind != Contender::Fepc || Batch.Faults != Set.Name)
        continue;
      Batch.Kind = Contender::Selector;
      for (const auto &[Index, Pair] : llvm::enumerate(Batch.Pairs))
        Pair.Found = FoundByFirst[Index % SelectorOrders][Pair.Size];
      Found.Batches.push_back(std::move(Batch));
    }
  }
}

static void noteHeldOut(const StudySubject &Of, llvm::ArrayRef<FaultSet> Sets,
                        std::vector<std::string> &Notes) {
  if (!Of.Mutants.empty() && !Of.GivenFeps.empty())
    return Notes.push_back(Of.Name +
                           ": no mutant is held out of FEPs that are given.");
  const size_t Killed = llvm::count_if(
      Of.Mutants, [](const StudiedMutant &M) { return M.Cells.Kills > 0; });
  for (const FaultSet &Set : Sets)
    if (Set.isOfMutants() && 4 * Set.Items.size() > Killed)
      Notes.push_back(fmt::format("{}: to hold out '{}' hides {} of the {} "
                                  "killed mutants, so the estimates "
                                  "and the selector have much less to go by.",
                                  Of.Name, Set.Name, Set.Items.size(), Killed));
}

void drawFepcPairs(const StudySubject &Of, const StudyDesign &Plan,
                   FepcFindings &Into, std::vector<std::string> &Notes) {
  std::vector<FaultSet> Sets;
  for (const char *Name : FaultSetNames)
    if (FaultSet Set(Of, Name, Plan.Seed); Set.Items.empty())
      Notes.push_back(Set.absence(Of));
    else
      Sets.push_back(std::move(Set));
  std::vector<FepColumn> Methods = Of.GivenFeps;
  if (Methods.empty())
    for (const std::string &Method : Plan.Methods)
      Methods.push_back(estimated(Of, Method));

  noteHeldOut(Of, Sets, Notes);
  Trial Tried(Of, Plan, std::move(Sets));
  Tried.run(Methods);
  if (Of.Mutants.empty())
    Notes.push_back(Of.Name +
                    ": the selector is left out, since it needs mutants.");
  else
    Tried.addSelector();
  llvm::append_range(Into.Batches, Tried.Found.Batches);
  llvm::append_range(Into.Estimates, Tried.Found.Estimates);
}

} // namespace fep
