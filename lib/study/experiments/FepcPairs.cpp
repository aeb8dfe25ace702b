#include "study/experiments/FepcPairs.h"

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Selector.h"
#include "study/experiments/FaultSets.h"
#include "support/Progress.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Parallel.h"
#include <fmt/core.h>
#include <numeric>

namespace fep {

namespace {

std::vector<unsigned> itemsOfBase(const StudySubject &Of,
                                  const StudyDesign &Plan) {
  std::vector<unsigned> Items = Of.Required;
  if (const Goal *More = Of.Known.named(Plan.Base))
    llvm::append_range(Items, More->Items);
  return Items;
}

/// The costlier measures take one pair in this many.
constexpr size_t SparseStep = 10;
size_t sparseCount(size_t Pairs) {
  return std::max<size_t>(2, Pairs / SparseStep);
}

/// In each pair the contender comes first, and then the ASC suite.
using SuitePairs = std::vector<std::array<Suite, 2>>;

class Trial {
public:
  Trial(const StudySubject &Of, const StudyDesign &Plan,
        std::vector<FaultSet> Sets)
      : Of(Of), Plan(Plan), Sets(std::move(Sets)),
        From(Of.drawsFor(Of.Required)),
        ForBases(Of.drawsFor(itemsOfBase(Of, Plan))) {}

  void run(llvm::ArrayRef<FepColumn> Methods);
  void addSelector();

  FepcFindings Found;

private:
  FepcLevel drawLevel(const FepColumn &Feps, Fraction Confidence,
                      llvm::ArrayRef<Suite> Bases, Contender Kind,
                      llvm::ArrayRef<FaultSet> On);

  void addLeast(PairBatch Like, SuitePairs Drawn, llvm::ArrayRef<Suite> Bases,
                const Draws::Quota &Needs);
  void addEqualSizes(size_t FirstBatch, llvm::ArrayRef<Suite> Bases);

  const StudySubject &Of;
  const StudyDesign &Plan;
  const std::vector<FaultSet> Sets;
  const Draws From, ForBases;
};

} // namespace

/// The trials of a mutant among the tests that cover \p Requirement.
static Trials trialsAmong(const Item &Requirement, const Item &Kills) {
  llvm::BitVector Both = Requirement.Tests;
  return {(Both &= Kills.Tests).count(), Requirement.Tests.count()};
}

/// The FEPs by \p Method, without the mutants \p Hidden, whose indices must be
/// sorted.
static FepColumn estimated(const StudySubject &Of, const std::string &Method,
                           llvm::ArrayRef<unsigned> Hidden = {}) {
  std::map<unsigned, std::vector<size_t>> Owned;
  for (const auto &[Index, M] : llvm::enumerate(Of.Mutants))
    if (M.Owner && !llvm::binary_search(Hidden, Index))
      Owned[*M.Owner].push_back(Index);
  const Estimator With = {Method == "collapsed" ? Method::Collapsed
                                                : Method::Basic};
  FepColumn Feps = {Method};
  for (const auto &[Place, Statements] : llvm::enumerate(Of.StatementsOf)) {
    const Item &Own = Of.Known.Items[Of.Required[Place]];
    std::vector<Trials> Mutants;
    std::vector<WeightedChance> Mixture;
    for (const unsigned Statement : Statements)
      for (const size_t Index : Owned[Statement]) {
        const Trials Cells =
            Mutants.emplace_back(Own.Kind == name(ComponentKind::Statement)
                                     ? Of.Mutants[Index].Cells
                                     : trialsAmong(Own, Of.Known.Items[Index]));
        if (Cells.Kills > 0 && methodNamed(Method) == Method::Mixture)
          Mixture.push_back({Fraction{Cells.Kills, Cells.Runs}.value()});
      }
    if (const auto Fep = estimate(Mutants, Own.Tests.count(), With).Fep;
        Fep && Own.Tests.any())
      Feps.Rows.push_back(
          {static_cast<unsigned>(Place), *Fep, std::move(Mixture)});
  }
  return Feps;
}

std::vector<FepColumn> fepsOf(const StudySubject &Of, const StudyDesign &Plan) {
  std::vector<FepColumn> Methods = Of.GivenFeps;
  if (Methods.empty())
    for (const std::string &Method : Plan.Methods)
      Methods.push_back(estimated(Of, Method));
  return Methods;
}

static void addBatches(PairBatch Like, const SuitePairs &Drawn,
                       llvm::ArrayRef<FaultSet> On,
                       std::vector<PairBatch> &Into) {
  const auto Count = static_cast<double>(Drawn.size());
  for (const FaultSet &Set : On) {
    Like.Faults = Set.Name;
    Like.FaultCount = Set.Items.size();
    PairBatch &Batch = Into.emplace_back(Like);
    std::vector<std::array<llvm::BitVector, 2>> Revealed(Drawn.size());
    llvm::parallelFor(0, Drawn.size(), [&](size_t Pair) {
      Revealed[Pair] = {Set.foundBy(Drawn[Pair][0]),
                        Set.foundBy(Drawn[Pair][1])};
    });
    for (const auto &[Suites, Faults] : llvm::zip_equal(Drawn, Revealed)) {
      Batch.Pairs.push_back({static_cast<unsigned>(Suites[0].size()),
                             Faults[0].count(), Faults[1].count()});
      for (const size_t Side : {0, 1}) {
        Detection &Own = Side == 0 ? Batch.Own : Batch.OfAsc;
        Own.CostShare += Set.costShareOf(Faults[Side]) / Count;
        Own.Revealers += static_cast<double>(Set.revelationsBy(Suites[Side])) /
                         (Count * static_cast<double>(Like.FaultCount));
      }
    }
  }
}

/// A minimized suite may have lost tests of its base, and be smaller than that.
/// Its rival is then a part of the base.
void Trial::addLeast(PairBatch Like, SuitePairs Drawn,
                     llvm::ArrayRef<Suite> Bases, const Draws::Quota &Needs) {
  const SuitePairs Whole = Drawn;
  llvm::parallelFor(0, Drawn.size(), [&](size_t Pair) {
    auto &[Fepc, Asc] = Drawn[Pair];
    CoverProblem Problem = From.problemOf(Fepc);
    for (auto [Each, Hits] : llvm::zip_equal(Problem.Requirements, Needs))
      Each.Hits = Hits;
    if (!Plan.Base.empty())
      llvm::append_range(Problem.Keep, llvm::seq<unsigned>(Bases[Pair].size()));
    Fepc =
        pick(Fepc, heuristicCover(std::move(Problem), Heuristic::Greedy).Tests);
    Asc.resize(Fepc.size());
  });
  Like.Kind = Contender::Least;
  addBatches(Like, Drawn, Sets, Found.Minimized);
  for (auto [Batch, Set] : llvm::zip_equal(
           llvm::MutableArrayRef(Found.Minimized).take_back(Sets.size()), Sets))
    for (const auto &[Fepc, Asc] : Whole) {
      Batch.WholeSize +=
          static_cast<double>(Fepc.size()) / static_cast<double>(Whole.size());
      Batch.WholeFound +=
          Set.foundBy(Fepc).count() / static_cast<double>(Whole.size());
    }
}

void Trial::addEqualSizes(size_t FirstBatch, llvm::ArrayRef<Suite> Bases) {
  std::vector<Suite> Orders(Bases.size());
  llvm::parallelFor(0, Bases.size(), [&](size_t Pair) {
    Draws::Random Random = randomFor(Plan.Seed, "equal size", Pair);
    Orders[Pair] = From.growToSize(Bases[Pair], SIZE_MAX, Random);
  });
  for (const FaultSet &Set : Sets) {
    // For each size, the faults that all these suites find together.
    std::vector<size_t> Curve(Of.testCount() + 1);
    for (const Suite &Order : Orders)
      for (const size_t Place : Set.firstRevelations(Order))
        ++Curve[Place + 1];
    std::partial_sum(Curve.begin(), Curve.end(), Curve.begin());
    for (PairBatch &Batch : llvm::drop_begin(Found.Batches, FirstBatch)) {
      size_t Sum = 0;
      for (const SuitePair &Each : Batch.Pairs)
        Sum += Each.Found;
      if (Batch.Faults == Set.Name)
        Batch.EqualSize =
            llvm::lower_bound(Curve, llvm::divideCeil(Sum * Orders.size(),
                                                      Batch.Pairs.size())) -
            Curve.begin();
    }
  }
}

FepcLevel Trial::drawLevel(const FepColumn &Feps, Fraction Confidence,
                           llvm::ArrayRef<Suite> Bases, Contender Kind,
                           llvm::ArrayRef<FaultSet> On) {
  FepcLevel Level = {Confidence.value(), {}};
  std::vector<uint64_t> Hits(Of.Required.size(), 1);
  for (const auto &[Statement, Fep, Mixture] : Feps.Rows) {
    const uint64_t Wanted =
        Mixture.empty()
            ? hitNumber(Fep, Confidence)
            : hitNumberOfMixture(Mixture, Confidence).value_or(UINT32_MAX);
    Level.HitNumbers.push_back(Wanted);
    Level.Short +=
        Of.Known.Items[Of.Required[Statement]].Tests.count() < Wanted ? 1 : 0;
    Hits[Statement] = std::max(Hits[Statement], Wanted);
  }
  const Draws::Quota Needs = From.quota(Hits);

  SuitePairs Drawn(Bases.size());
  Level.Sizes.resize(Bases.size());
  const std::string Purpose = fmt::format("pair {}", Level.Confidence);
  llvm::parallelFor(0, Bases.size(), [&](size_t Pair) {
    Draws::Random Random = randomFor(Plan.Seed, Purpose, Pair);
    const Suite Fepc = From.growToHits(Bases[Pair], Needs, Random);
    const Suite Asc = From.growToSize(Bases[Pair], Fepc.size(), Random);
    Level.Sizes[Pair] = static_cast<double>(Fepc.size());
    Drawn[Pair] = {Fepc, Asc};
  });
  const PairBatch Like = {Of.Name, Feps.Method, "", Kind, Level.Confidence, 0};
  addBatches(Like, Drawn, On, Found.Batches);
  Drawn.resize(sparseCount(Drawn.size()));
  if (Kind == Contender::Fepc)
    addLeast(Like, std::move(Drawn), Bases, Needs);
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
      Bases[Pair] = ForBases.base(Random);
    });
    const size_t FirstBatch = Found.Batches.size();
    for (auto [Feps, Into] : llvm::zip_equal(Methods, Found.Estimates))
      Into.Levels.push_back(
          drawLevel(Feps, Confidence, Bases, Contender::Fepc, Sets));
    addEqualSizes(FirstBatch,
                  llvm::ArrayRef(Bases).take_front(sparseCount(Bases.size())));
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
                   llvm::ArrayRef<FepColumn> Methods, FepcFindings &Into,
                   std::vector<std::string> &Notes) {
  std::vector<FaultSet> Sets;
  for (const char *Name : FaultSetNames)
    if (FaultSet Set(Of, Name, Plan.Seed); Set.Items.empty())
      Notes.push_back(Set.absence(Of));
    else
      Sets.push_back(std::move(Set));
  noteHeldOut(Of, Sets, Notes);
  Trial Tried(Of, Plan, std::move(Sets));
  Tried.run(Methods);
  if (Of.TestSeconds > 0 && Of.AnalysisSeconds > 0)
    Into.AnalysisCosts[Of.Name] = Of.AnalysisSeconds / Of.TestSeconds;
  if (Of.Mutants.empty())
    Notes.push_back(Of.Name +
                    ": the selector is left out, since it needs mutants.");
  else
    Tried.addSelector();
  llvm::append_range(Into.Batches, Tried.Found.Batches);
  llvm::append_range(Into.Minimized, Tried.Found.Minimized);
  llvm::append_range(Into.Estimates, Tried.Found.Estimates);
}

} // namespace fep
