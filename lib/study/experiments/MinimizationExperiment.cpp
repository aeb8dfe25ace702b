// The tables and figures of the minimization experiment (Wong et al.).

#include "analysis/suite/BitMatrix.h"
#include "study/experiments/Reductions.h"
#include "study/experiments/Statistics.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace fep {

namespace {

using Role = Exhibit::Role;

/// The figures of a group's suites, side by side.
struct ReductionSamples {
  void add(const Reduction &R) {
    Sizes.push_back(static_cast<double>(R.Drawn.size()));
    Dropped.push_back(static_cast<double>(R.Drawn.size() - R.Minimized.size()));
    Found.push_back(R.Found.count());
    Lost.push_back(R.Found.count() - R.StillFound.count());
    if (!R.FoundAtRandom)
      return;
    AtRandom.push_back(*R.FoundAtRandom);
    Gains.push_back(R.StillFound.count() - *R.FoundAtRandom);
  }

  std::vector<double> Sizes, Dropped, Found, Lost;
  /// Only for the suites that were compared with random subsets.
  std::vector<double> AtRandom, Gains;
};

/// In how many suites a fault was found, and then lost.
struct Losses {
  size_t Found = 0, Lost = 0;

  std::optional<double> percent() const { return Score{Found, Lost}.percent(); }
};

/// Faults by the percentage of the pool that reveals them.
constexpr std::pair<double, const char *> Bands[] = {{1, "under 1%"},
                                                     {2, "1 to 2%"},
                                                     {5, "2 to 5%"},
                                                     {20, "5 to 20%"},
                                                     {101, "from 20%"}};

class MinimizationExperiment final : public Experiment {
public:
  explicit MinimizationExperiment(StudyDesign Plan) : Plan(std::move(Plan)) {}

  llvm::Error add(const StudySubject &Next,
                  std::vector<std::string> &Notes) override;
  void write(Paper &Into) const override;

private:
  void addSuites(const StudySubject &Of, const SuiteGroup &Group);
  void addFaults(const StudySubject &Of, const FaultSet &Set,
                 llvm::ArrayRef<SuiteGroup> Groups);
  void writeGroups(Paper &Into) const;

  struct Outcome {
    std::string Program;
    std::optional<std::string> Faults;
    std::string Name;
    ReductionSamples All = {};
  };

  const StudyDesign Plan;
  /// The outcomes of each program, and of all programs together.
  std::vector<Outcome> Outcomes, Sums;
  size_t Programs = 0;
  Table Difficulty{{"program", "revealed_by", "fault_count", "found", "lost",
                    "lost_percent"}};
  Table Classes{
      {"program", "class", "fault_count", "found", "lost", "lost_percent"}};
  Table Faults{{"program", "fault", "tests", "tests_percent", "found", "lost",
                "lost_percent"}};
  Table Lost{{"program", "fault", "group", "found", "lost"}};
  Table Suites{{"program", "group", "suite", "size", "minimized_size", "faults",
                "minimized_faults", "random_faults"}};
  Table Members{{"program", "group", "suite", "test", "kept"}};
  Figure LossBars = {
      "difficulty", "How often minimizing loses a fault that a suite finds",
      "Share of the pool that reveals it", "Lost, %", Figure::Style::Bars};
};

} // namespace

void MinimizationExperiment::addSuites(const StudySubject &Of,
                                       const SuiteGroup &Group) {
  for (const auto &[Index, R] : llvm::enumerate(Group.Suites)) {
    Suites.add({Of.Name, Group.Name, Index + 1, R.Drawn.size(),
                R.Minimized.size(), R.Found.count(), R.StillFound.count(),
                R.FoundAtRandom});
    if (!Plan.KeepsRaw)
      continue;
    const llvm::BitVector Kept = bitsAt(R.Minimized, Of.Tests.size());
    for (const unsigned Test : R.Drawn)
      Members.add({Of.Name, Group.Name, Index + 1, Of.Tests[Test], Kept[Test]});
  }
}

/// Unless the user says otherwise, that is a mutant's operator, or the `NAME`
/// of a fault called `NAME-7`.
static std::string classOf(const StudySubject &Of, unsigned Index) {
  const llvm::StringRef Name = Of.Known.Items[Index].Id;
  if (const auto Note = Of.FaultFacts.find(Name.str());
      Note != Of.FaultFacts.end() && !Note->second.Class.empty())
    return Note->second.Class;
  if (Index < Of.Mutants.size())
    return Of.Mutants[Index].Operator;
  const auto [Stem, Number] = Name.rsplit('-');
  return !Number.empty() && llvm::all_of(Number, llvm::isDigit) ? Stem.str()
                                                                : "none";
}

static Losses lossesOf(size_t Fault, const SuiteGroup &Group) {
  Losses Own;
  for (const Reduction &R : Group.Suites) {
    Own.Found += R.Found[Fault] ? 1 : 0;
    Own.Lost += R.Found[Fault] && !R.StillFound[Fault] ? 1 : 0;
  }
  return Own;
}

void MinimizationExperiment::addFaults(const StudySubject &Of,
                                       const FaultSet &Set,
                                       llvm::ArrayRef<SuiteGroup> Groups) {
  std::map<size_t, std::pair<size_t, Losses>> ByBand;
  std::map<std::string, std::pair<size_t, Losses>> ByClass;
  for (const auto [Fault, Index] : llvm::enumerate(Set.Items)) {
    const Item &Own = Of.Known.Items[Index];
    Losses Whole;
    for (const SuiteGroup &Group : Groups) {
      const Losses Here = lossesOf(Fault, Group);
      if (Here.Lost > 0)
        Lost.add({Of.Name, Own.Id, Group.Name, Here.Found, Here.Lost});
      Whole = {Whole.Found + Here.Found, Whole.Lost + Here.Lost};
    }
    const double Share =
        100.0 * Own.Tests.count() / static_cast<double>(Of.testCount());
    Faults.add({Of.Name, Own.Id, Own.Tests.count(), Share, Whole.Found,
                Whole.Lost, Whole.percent()});
    if (Own.Tests.none())
      continue;
    const size_t Band =
        llvm::count_if(Bands, [&](auto Each) { return Share >= Each.first; });
    for (auto *Entry : {&ByBand[Band], &ByClass[classOf(Of, Index)]}) {
      auto &[Count, Sum] = *Entry;
      ++Count;
      Sum = {Sum.Found + Whole.Found, Sum.Lost + Whole.Lost};
    }
  }
  for (const auto &[Name, Entry] : ByClass)
    Classes.add({Of.Name, Name, Entry.first, Entry.second.Found,
                 Entry.second.Lost, Entry.second.percent()});
  for (const auto &[Band, Entry] : ByBand) {
    const auto &[Count, Sum] = Entry;
    const char *Label = Bands[Band].second;
    Difficulty.add({Of.Name, Label, Count, Sum.Found, Sum.Lost, Sum.percent()});
    if (const std::optional<double> Percent = Sum.percent())
      LossBars.Points.push_back({Of.Name, Set.Name, Label, {*Percent}});
  }
}

llvm::Error MinimizationExperiment::add(const StudySubject &Next,
                                        std::vector<std::string> &Notes) {
  FaultSet Set(Next, Plan.Faults.empty() ? OriginalSet : Plan.Faults,
               Plan.Seed);
  if (Set.Items.empty())
    Notes.push_back(Set.absence(Next));
  if (Set.Items.empty() && Plan.Faults.empty() && !Next.Mutants.empty()) {
    Set = FaultSet(Next, "mutation", Plan.Seed);
    Notes.push_back(Next.Name + ": the fault set 'mutation' takes its place.");
  }
  llvm::Expected<std::vector<SuiteGroup>> Groups =
      drawReductions(Next, Plan, Set, Notes);
  if (!Groups)
    return Groups.takeError();
  for (const SuiteGroup &Group : *Groups) {
    const auto Faulty =
        Set.Items.empty() ? std::nullopt : std::optional(Set.Name);
    Outcomes.push_back({Next.Name, Faulty, Group.Name});
    auto Sum = llvm::find_if(Sums, [&](const Outcome &O) {
      return O.Faults == Faulty && O.Name == Group.Name;
    });
    if (Sum == Sums.end())
      Sum = Sums.insert(Sum, {Pooled, Faulty, Group.Name});
    for (const Reduction &R : Group.Suites) {
      Outcomes.back().All.add(R);
      Sum->All.add(R);
    }
    addSuites(Next, Group);
  }
  ++Programs;
  addFaults(Next, Set, *Groups);
  return llvm::Error::success();
}

/// A reduction in percent, and the ends of its interval.
static std::array<std::optional<double>, 3> reduction(Numbers Parts,
                                                      Numbers Wholes) {
  std::vector<double> Hundredfold;
  for (const double Part : Parts)
    Hundredfold.push_back(100 * Part);
  const std::optional<Mean> Ratio = ratioOfMeans(Hundredfold, Wholes);
  if (!Ratio)
    return {};
  const Mean Percent = asPercentage(*Ratio);
  return {Percent.Value, Percent.Low, Percent.High};
}

void MinimizationExperiment::writeGroups(Paper &Into) const {
  Table Groups({"program",
                "fault_set",
                "name",
                "suites",
                "size",
                "minimized_size",
                "faults",
                "minimized_faults",
                "size_reduction",
                "size_reduction_low",
                "size_reduction_high",
                "effectiveness_reduction",
                "effectiveness_reduction_low",
                "effectiveness_reduction_high",
                "compared",
                "random_faults",
                "mean_difference",
                "low",
                "high",
                "effect_size",
                "p_value",
                "outcome"});
  Table Summary({"program", "group", "size", "minimized", "reduction", "faults",
                 "kept", "loss", "gain", "low", "high", "effect_size",
                 "p_value"});
  Figure Bars = {"reductions", "What minimizing saves and loses", "Group",
                 "Reduction, %", Figure::Style::Bars};
  Figure Found = {"faults", "The faults that suites find", "Group",
                  "Faults, mean", Figure::Style::Bars};
  std::vector<Outcome> Shown = Outcomes;
  if (Programs > 1)
    llvm::append_range(Shown, Sums);
  // A group that the first program skips would come last.
  std::ranges::stable_sort(
      llvm::drop_begin(Shown, Outcomes.size()), {}, [](const Outcome &O) {
        return std::tuple(O.Faults, !O.Name.starts_with("size-"), O.Name.size(),
                          O.Name);
      });
  for (const auto &[Program, Set, Name, All] : Shown) {
    const double Size = meanOf(All.Sizes), Least = Size - meanOf(All.Dropped);
    std::optional<double> Whole, Kept;
    if (Set) {
      Whole = meanOf(All.Found);
      Kept = *Whole - meanOf(All.Lost);
    }
    const auto Saved = reduction(All.Dropped, All.Sizes);
    const auto Loss = reduction(All.Lost, All.Found);
    PairedTest T;
    std::optional<double> Gain, AtRandom;
    if (!All.Gains.empty()) {
      T = pairedTest(All.Gains, Alternative::Greater);
      Gain = T.Difference.Value;
      AtRandom = meanOf(All.AtRandom);
    }
    Groups.add({Program,
                Set,
                Name,
                All.Sizes.size(),
                Size,
                Least,
                Whole,
                Kept,
                Saved[0],
                Saved[1],
                Saved[2],
                Loss[0],
                Loss[1],
                Loss[2],
                All.Gains.size(),
                AtRandom,
                Gain,
                T.Difference.Low,
                T.Difference.High,
                T.EffectSize,
                T.PValue,
                Gain ? T.Outcome : "not-compared"});
    Summary.add({Program, Name, Size, Least, Saved[0], Whole, Kept, Loss[0],
                 Gain, T.Difference.Low, T.Difference.High, T.EffectSize,
                 T.PValue});
    const auto Plot = [&](Figure &On, const char *Series,
                          std::optional<double> Y) {
      if (Y)
        On.Points.push_back({Program, Series, Name, {*Y}});
    };
    Plot(Bars, "size", Saved[0]);
    Plot(Bars, "effectiveness", Loss[0]);
    Plot(Found, "as drawn", Whole);
    Plot(Found, "minimized", Kept);
    // Otherwise it would be the mean of other suites than its neighbours.
    if (All.Gains.size() == All.Sizes.size())
      Plot(Found, "random, of that size", AtRandom);
  }
  Into.Tables = {{"groups", "Each group of suites, before and after minimizing",
                  Role::Detail, Groups},
                 {"summary",
                  "Reductions in percent, and the faults gained on random "
                  "subsets of the same size (one-sided test)",
                  Role::Summary, Summary, /*IsDigest=*/true}};
  Into.Figures = {Bars, Found, LossBars};
}

void MinimizationExperiment::write(Paper &Into) const {
  writeGroups(Into);
  Into.Tables.insert(
      Into.Tables.end(),
      {{"difficulty",
        "Faults by difficulty: how often a suite found one, and minimizing "
        "lost it",
        Role::Summary, Difficulty},
       {"classes", "The same for each class of fault", Role::Detail, Classes},
       {"faults", "The same for each fault", Role::Detail, Faults},
       {"lost", "The faults that were lost, in each group", Role::Detail, Lost},
       {"suites", "Every suite", Role::Raw, Suites},
       {"members", "The tests of every suite", Role::Raw, Members}});
}

std::unique_ptr<Experiment> makeMinimizationExperiment(StudyDesign Plan) {
  return std::make_unique<MinimizationExperiment>(std::move(Plan));
}

} // namespace fep
