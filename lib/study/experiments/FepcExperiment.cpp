// The tables and figures of the FEPC experiment (Chen, chapters 4 and 5).

#include "study/experiments/FaultSets.h"
#include "study/experiments/FepcQuestions.h"
#include "study/experiments/Statistics.h"
#include "llvm/ADT/MapVector.h"
#include <bit>
#include <fmt/core.h>
#include <map>

namespace fep {

namespace {

using Role = Exhibit::Role;

constexpr std::array ContenderNames = {"fepc", "held_out", "selector"};

/// The pairs of some batches, as percentages of their fault sets.
struct Efficacies {
  void add(const PairBatch &Batch) {
    const double Each = 100 / static_cast<double>(Batch.FaultCount);
    for (const auto &[Index, Pair] : llvm::enumerate(Batch.Pairs)) {
      Sizes.push_back(Pair.Size);
      Own.push_back(Each * Pair.Found);
      Asc.push_back(Each * Pair.FoundByAsc);
      Gains.push_back(Each * (double{1} * Pair.Found - Pair.FoundByAsc));
      if (Batch.Kind == Contender::Selector)
        GainsByOrder[Index % SelectorOrders].push_back(Gains.back());
    }
  }

  /// \p Keys, and then the figures.
  static Table table(std::vector<std::string> Keys) {
    Keys.insert(Keys.end(),
                {"pairs", "size", "efficacy", "asc_efficacy", "mean_difference",
                 "low", "high", "effect_size", "p_value", "outcome"});
    return Table(std::move(Keys));
  }

  /// Pairs that share an order of the selector's are not independent.
  PairedTest test() const {
    std::vector<double> Means;
    for (const std::vector<double> &Some : GainsByOrder)
      if (!Some.empty())
        Means.push_back(meanOf(Some));
    return pairedTest(Means.empty() ? Gains : Means, Alternative::Differs);
  }

  Value::List row(Value::List Keys) const {
    const PairedTest T = test();
    Keys.insert(Keys.end(),
                {Gains.size(), meanOf(Sizes), meanOf(Own), meanOf(Asc),
                 T.Difference.Value, T.Difference.Low, T.Difference.High,
                 T.EffectSize, T.PValue, T.Outcome});
    return Keys;
  }

  std::vector<double> Sizes, Own, Asc, Gains;
  std::array<std::vector<double>, SelectorOrders> GainsByOrder;
};

/// Batches that are reported together. A confidence of 0 stands for all
/// confidences.
struct Group {
  std::string Program, Faults, Method;
  Contender Kind;
  double Confidence = 0;

  auto operator<=>(const Group &) const = default;
};
using Groups = llvm::MapVector<Group, std::vector<const PairBatch *>,
                               std::map<Group, unsigned>>;

class FepcExperiment final : public Experiment {
public:
  explicit FepcExperiment(StudyDesign Plan) : Plan(std::move(Plan)) {}

  llvm::Error add(const StudySubject &Next,
                  std::vector<std::string> &Notes) override {
    const size_t Earlier = Found.Batches.size();
    const std::vector<FepColumn> Methods = fepsOf(Next, Plan);
    drawFepcPairs(Next, Plan, Methods, Found, Notes);
    if (Plan.Criterion == "statement")
      Questions.add(Next, Methods);
    std::ranges::stable_sort(
        llvm::drop_begin(Found.Batches, Earlier), {}, [](const PairBatch &C) {
          return std::tuple(llvm::find(FaultSetNames, C.Faults), C.Method,
                            C.Kind);
        });
    ++Programs;
    return llvm::Error::success();
  }

  void write(Paper &Into) const override;

private:
  void writeBatches(Paper &Into) const;
  void writeTotals(Paper &Into) const;
  void writeSizes(Paper &Into) const;
  void writeDistributions(Paper &Into) const;
  void writePairs(Paper &Into) const;

  const StudyDesign Plan;
  FepcFindings Found;
  FepcQuestions Questions;
  size_t Programs = 0;
};

} // namespace

static const char *name(Contender Kind) {
  return ContenderNames[static_cast<size_t>(Kind)];
}

static Efficacies efficaciesOf(llvm::ArrayRef<const PairBatch *> Batches) {
  Efficacies All;
  for (const PairBatch *Batch : Batches)
    All.add(*Batch);
  return All;
}

static void plot(const PairBatch &Batch, const Efficacies &Of, Paper &Into) {
  const std::string Name = "efficacy-" + Batch.Faults;
  auto Own = std::ranges::find(Into.Figures, Name, &Figure::Name);
  if (Own == Into.Figures.end())
    Own = Into.Figures.insert(
        Own, {Name, "Mean efficacy on the fault set '" + Batch.Faults + "'",
              "Confidence", "Faults found, %", Figure::Style::Lines});
  const auto Add = [&](const char *Series, Numbers Sample) {
    Own->Points.push_back({Batch.Program + ", " + Batch.Method,
                           Series,
                           fmt::format("{}", Batch.Confidence),
                           {meanOf(Sample)}});
  };
  if (Batch.Kind == Contender::Fepc) {
    Add("FEPC", Of.Own);
    Add("ASC", Of.Asc);
  } else if (Batch.Kind == Contender::Selector) {
    Add("selector", Of.Own);
  }
}

void FepcExperiment::writeBatches(Paper &Into) const {
  const Table Empty =
      Efficacies::table({"program", "method", "fault_set", "confidence"});
  Into.Tables = {
      {"results", "FEPC suites against ASC suites, at each confidence",
       Role::Detail, Empty},
      {"held_out", "The same, with the faults held out of the estimates",
       Role::Detail, Empty},
      {"selector", "fep's selector against the same ASC suites", Role::Detail,
       Empty},
      {"least", "Minimized FEPC suites against ASC suites of their size",
       Role::Detail, Empty}};
  for (const PairBatch &Batch :
       llvm::concat<const PairBatch>(Found.Batches, Found.Minimized)) {
    const Efficacies Own = efficaciesOf(&Batch);
    Into.Tables[static_cast<size_t>(Batch.Kind)].Rows.add(
        Own.row({Batch.Program, Batch.Method, Batch.Faults, Batch.Confidence}));
    plot(Batch, Own, Into);
  }
}

void FepcExperiment::writeTotals(Paper &Into) const {
  Groups ByProgram, ByLevel;
  for (const PairBatch &C : Found.Batches) {
    ByProgram[{C.Program, C.Faults, C.Method, C.Kind}].push_back(&C);
    ByLevel[{Pooled, C.Faults, C.Method, C.Kind, C.Confidence}].push_back(&C);
  }
  if (Programs > 1)
    for (const PairBatch &C : Found.Batches)
      ByProgram[{Pooled, C.Faults, C.Method, C.Kind}].push_back(&C);
  const auto GainOf = [&](Group Like, Contender Kind) -> Value {
    Like.Kind = Kind;
    const auto Batches = ByProgram.lookup(Like);
    return Batches.empty() ? Value()
                           : efficaciesOf(Batches).test().Difference.Value;
  };

  Table Summary({"program", "fault_set", "method", "size", "asc", "gain", "low",
                 "high", "effect_size", "p_value", "held_out", "selector"});
  Table Totals =
      Efficacies::table({"program", "method", "fault_set", "contender"});
  for (const auto &[G, Batches] : ByProgram) {
    const Efficacies All = efficaciesOf(Batches);
    Totals.add(All.row({G.Program, G.Method, G.Faults, name(G.Kind)}));
    if (G.Kind != Contender::Fepc)
      continue;
    const PairedTest T = All.test();
    Summary.add({G.Program, G.Faults, G.Method, meanOf(All.Sizes),
                 meanOf(All.Asc), T.Difference.Value, T.Difference.Low,
                 T.Difference.High, T.EffectSize, T.PValue,
                 GainOf(G, Contender::HeldOut),
                 GainOf(G, Contender::Selector)});
  }
  Table Levels =
      Efficacies::table({"method", "fault_set", "contender", "confidence"});
  for (const auto &[G, Batches] : ByLevel)
    Levels.add(efficaciesOf(Batches).row(
        {G.Method, G.Faults, name(G.Kind), G.Confidence}));

  Into.Tables.insert(
      Into.Tables.end(),
      {{"summary",
        "The percentage of faults that ASC suites find, and the points that "
        "FEPC suites gain on them",
        Role::Summary, Summary, /*IsDigest=*/true},
       {"programs", "Each program, over all confidences", Role::Detail, Totals},
       {"levels", "Each confidence, over all programs", Role::Detail, Levels}});
}

void FepcExperiment::writeSizes(Paper &Into) const {
  constexpr unsigned Quartic = 4;
  Table Sizes({"program", "method", "confidence", "size", "least",
               "lower_quartile", "median", "upper_quartile", "most", "short"});
  Table Fits({"program", "method", "x0", "x1", "x2", "x3", "x4", "r_squared"});
  Figure Boxes = {"sizes", "The sizes of FEPC suites", "Confidence", "Tests",
                  Figure::Style::Boxes};
  for (const FepcEstimates &Each : Found.Estimates) {
    std::vector<double> X, Y;
    for (const FepcLevel &Level : Each.Levels) {
      const std::vector<double> Five = fiveNumbers(Level.Sizes);
      Sizes.add({Each.Program, Each.Method, Level.Confidence,
                 meanOf(Level.Sizes), static_cast<size_t>(Five[0]), Five[1],
                 Five[2], Five[3], static_cast<size_t>(Five[4]), Level.Short});
      Boxes.Points.push_back({Each.Program, Each.Method,
                              fmt::format("{}", Level.Confidence), Five});
      llvm::append_range(Y, Level.Sizes);
      X.resize(Y.size(), Level.Confidence);
    }
    const auto [C, RSquared] = fitPolynomial(X, Y, Quartic);
    Fits.add(
        {Each.Program, Each.Method, C[0], C[1], C[2], C[3], C[4], RSquared});
  }
  Into.Tables.insert(
      Into.Tables.end(),
      {{"sizes",
        "The sizes of FEPC suites, and the statements that are short of tests",
        Programs == 1 ? Role::Summary : Role::Detail, Sizes},
       {"fits", "The coefficients of size as a quartic in the confidence",
        Role::Summary, Fits}});
  Into.Figures.push_back(std::move(Boxes));
}

void FepcExperiment::writeDistributions(Paper &Into) const {
  Table Feps({"program", "method", "up_to", "statements"});
  Table Hits({"program", "method", "confidence", "from", "to", "statements"});
  Figure FepBars = {"fep", "The distribution of FEP", "FEP, up to",
                    "Statements", Figure::Style::Bars};
  const double Shown = llvm::is_contained(Plan.Confidences, DefaultConfidence)
                           ? DefaultConfidence.value()
                           : Plan.Confidences.back().value();
  Figure HitBars = {"hit-numbers",
                    fmt::format("The distribution of hit numbers at {}", Shown),
                    "Hit number, up to", "Statements", Figure::Style::Bars};
  for (const FepcEstimates &Each : Found.Estimates) {
    std::array<size_t, 11> Tenths = {};
    for (const Fraction Fep : Each.Feps)
      ++Tenths[llvm::divideCeil(10 * Fep.Numerator, Fep.Denominator)];
    for (const auto [Bin, Count] : llvm::enumerate(Tenths)) {
      const double Top = static_cast<double>(Bin) / 10;
      Feps.add({Each.Program, Each.Method, Top, Count});
      FepBars.Points.push_back({Each.Program,
                                Each.Method,
                                fmt::format("{}", Top),
                                {static_cast<double>(Count)}});
    }
    for (const FepcLevel &Level : Each.Levels) {
      std::vector<size_t> Doublings;
      for (const uint64_t Number : Level.HitNumbers) {
        const size_t Bin = std::bit_width(Number - 1);
        Doublings.resize(std::max(Doublings.size(), Bin + 1));
        ++Doublings[Bin];
      }
      for (const auto [Bin, Count] : llvm::enumerate(Doublings)) {
        const uint64_t Top = uint64_t{1} << Bin;
        Hits.add({Each.Program, Each.Method, Level.Confidence, Top / 2 + 1, Top,
                  Count});
        if (Level.Confidence == Shown)
          HitBars.Points.push_back({Each.Program,
                                    Each.Method,
                                    std::to_string(Top),
                                    {static_cast<double>(Count)}});
      }
    }
  }
  Into.Tables.insert(
      Into.Tables.end(),
      {{"fep", "Statements by their FEP", Role::Detail, Feps},
       {"hit_numbers", "Statements by their hit numbers", Role::Detail, Hits}});
  Into.Figures.insert(Into.Figures.end(), {FepBars, HitBars});
}

void FepcExperiment::writePairs(Paper &Into) const {
  Table Pairs({"program", "method", "fault_set", "contender", "confidence",
               "pair", "size", "fault_count", "faults", "asc_faults"});
  if (Plan.KeepsRaw)
    for (const PairBatch &C : Found.Batches)
      for (const auto &[Index, P] : llvm::enumerate(C.Pairs))
        Pairs.add({C.Program, C.Method, C.Faults, name(C.Kind), C.Confidence,
                   Index + 1, P.Size, C.FaultCount, P.Found, P.FoundByAsc});
  Into.Tables.push_back({"pairs", "Every pair", Role::Raw, std::move(Pairs)});
}

void FepcExperiment::write(Paper &Into) const {
  writeBatches(Into);
  writeTotals(Into);
  writeSizes(Into);
  writeDistributions(Into);
  Questions.write(Found, Into);
  writePairs(Into);
}

std::unique_ptr<Experiment> makeFepcExperiment(StudyDesign Plan) {
  return std::make_unique<FepcExperiment>(std::move(Plan));
}

} // namespace fep
