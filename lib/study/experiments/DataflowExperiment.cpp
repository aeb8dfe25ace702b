// Minimal suites for mutation and for a data-flow criterion, each scored under
// the other (Offutt and Tewary).

#include "analysis/suite/BitMatrix.h"
#include "study/experiments/Experiment.h"
#include "study/experiments/FaultSets.h"
#include "study/experiments/Statistics.h"
#include "llvm/Support/Parallel.h"
#include <fmt/core.h>
#include <map>
#include <set>

namespace fep {

namespace {

using Role = Exhibit::Role;

/// One criterion, and its suites.
struct Side {
  Side(const StudySubject &Of, std::string Name, llvm::ArrayRef<unsigned> Items,
       size_t Excluded, const StudyDesign &Plan)
      : Name(std::move(Name)), From(Of.drawsFor(Items)),
        Pool{Items.size(), From.met(From.pool()), Excluded},
        Suites(Plan.Repeats) {
    llvm::parallelFor(0, Suites.size(), [&](size_t Index) {
      Draws::Random Random = randomFor(Plan.Seed, this->Name, Index);
      Suites[Index] = From.minimal(Random);
      llvm::sort(Suites[Index]);
    });
  }

  std::string Name;
  Draws From;
  Score Pool;
  std::vector<Suite> Suites;
};

/// How some suites of one criterion do under the other.
struct Samples {
  void add(double Size, double Percent, double PercentOfPool) {
    Sizes.push_back(Size);
    Scores.push_back(Percent);
    OfPool.push_back(PercentOfPool);
  }

  std::vector<double> Sizes, Scores, OfPool;
  size_t Faults = 0;
  double Found = 0;
};

class DataflowExperiment final : public Experiment {
public:
  explicit DataflowExperiment(StudyDesign Plan) : Plan(std::move(Plan)) {}

  llvm::Error add(const StudySubject &Next,
                  std::vector<std::string> &Notes) override;
  void write(Paper &Into) const override;

private:
  Samples score(const StudySubject &Of, const Side &Own, const Side &Other,
                const FaultSet &Real);
  void addSurvivors(const StudySubject &Of, const Side &Flow);
  void addDeletions(const StudySubject &Of);
  void addRow(Table &To, Figure &Bars, const std::string &Program, size_t Way,
              const Samples &Of) const;

  const StudyDesign Plan;
  /// The suites for the data-flow criterion come first.
  std::vector<std::pair<std::string, std::array<Samples, 2>>> Outcomes;
  Table Programs{{"program", "tests", "requirements", "infeasible", "uncovered",
                  "mutants", "equivalent", "unkilled"}};
  Table Survivors{{"program", "operator", "mutants", "alive", "alive_percent"}};
  Table Deletions{{"program", "definitions", "killed", "exceptions", "kills",
                   "kills_without_use"}};
  Table Suites{{"program", "adequate_for", "suite", "size", "score",
                "score_of_pool", "faults"}};
  Table Members{{"program", "adequate_for", "suite", "test"}};
  Figure Alive = {"survivors",
                  "Mutants that the pool kills and " + Plan.Criterion +
                      " suites do not",
                  "Operator", "Alive, %", Figure::Style::Bars};
};

} // namespace

Samples DataflowExperiment::score(const StudySubject &Of, const Side &Own,
                                  const Side &Other, const FaultSet &Real) {
  Samples All = {{}, {}, {}, Real.Items.size()};
  for (const auto &[Index, Tests] : llvm::enumerate(Own.Suites)) {
    const size_t Met = Other.From.met(Tests);
    // Where there is nothing to meet, nothing is missed.
    All.add(
        static_cast<double>(Tests.size()),
        Score{Other.Pool.Total, Met, Other.Pool.Excluded}.percent().value_or(
            100),
        Score{Other.Pool.Covered, Met}.percent().value_or(100));
    const unsigned Found = Real.foundBy(Tests).count();
    All.Found += Found;
    Suites.add({Of.Name, Own.Name, Index + 1, Tests.size(), All.Scores.back(),
                All.OfPool.back(), All.Faults > 0 ? Found : Value()});
    for (const unsigned Test : Tests)
      Members.add({Of.Name, Own.Name, Index + 1, Of.Tests[Test]});
  }
  All.Found /= Plan.Repeats;
  return All;
}

void DataflowExperiment::addSurvivors(const StudySubject &Of,
                                      const Side &Flow) {
  std::vector<llvm::BitVector> Chosen;
  for (const Suite &Tests : Flow.Suites)
    Chosen.push_back(bitsAt(Tests, Of.Tests.size()));
  struct Count {
    size_t Mutants = 0, Survivals = 0;
  };
  std::map<std::string, Count> ByOperator;
  for (const auto &[M, Own] : llvm::zip_first(Of.Mutants, Of.Known.Items)) {
    if (Own.Tests.none())
      continue;
    Count &Sum = ByOperator[M.Operator];
    ++Sum.Mutants;
    for (const llvm::BitVector &Tests : Chosen)
      Sum.Survivals += Tests.anyCommon(Own.Tests) ? 0 : 1;
  }
  for (const auto &[Operator, Sum] : ByOperator) {
    const double Mean = static_cast<double>(Sum.Survivals) / Plan.Repeats;
    const double Percent = 100 * Mean / static_cast<double>(Sum.Mutants);
    Survivors.add({Of.Name, Operator, Sum.Mutants, Mean, Percent});
    Alive.Points.push_back({Of.Name, Plan.Criterion, Operator, {Percent}});
  }
}

/// Offutt and Tewary argue that a test which kills a statement's deletion has
/// used what the statement defines.
void DataflowExperiment::addDeletions(const StudySubject &Of) {
  size_t Killed = 0, Exceptions = 0, Kills = 0, WithoutUse = 0;
  for (const auto [Definition, Deletion] : Of.Deleted) {
    llvm::BitVector Killers = Of.Known.Items[Deletion].Tests;
    Killed += Killers.any() ? 1 : 0;
    Kills += Killers.count();
    Killers.reset(Of.Known.Items[Definition].Tests);
    Exceptions += Killers.any() ? 1 : 0;
    WithoutUse += Killers.count();
  }
  Deletions.add(
      {Of.Name, Of.Deleted.size(), Killed, Exceptions, Kills, WithoutUse});
}

static size_t gapOf(const Score &Pool) {
  return Pool.Total - Pool.Excluded - Pool.Covered;
}

llvm::Error DataflowExperiment::add(const StudySubject &Next,
                                    std::vector<std::string> &Notes) {
  const Side Flow(Next, Plan.Criterion, Next.Required, Next.Infeasible, Plan);
  const Side Kills(
      Next, MutationGoal, Next.Known.named(MutationGoal)->Items,
      std::ranges::count(Next.Mutants, true, &StudiedMutant::IsEquivalent),
      Plan);
  const FaultSet Real(Next, OriginalSet, Plan.Seed);
  if (Real.Items.empty())
    Notes.push_back(Real.absence(Next));
  for (const Side *Each : {&Flow, &Kills}) {
    if (gapOf(Each->Pool) > 0)
      Notes.push_back(fmt::format("{}: the {} suites meet all that the pool "
                                  "does, which leaves {} unmarked.",
                                  Next.Name, Each->Name, gapOf(Each->Pool)));
    if (const size_t Distinct =
            std::set(Each->Suites.begin(), Each->Suites.end()).size();
        Distinct < Plan.Repeats)
      Notes.push_back(
          fmt::format("{}: the {} draws for {} gave only {} different.",
                      Next.Name, Plan.Repeats, Each->Name, Distinct));
  }
  Programs.add({Next.Name, Next.testCount(), Flow.Pool.Total,
                Flow.Pool.Excluded, gapOf(Flow.Pool), Kills.Pool.Total,
                Kills.Pool.Excluded, gapOf(Kills.Pool)});
  Outcomes.push_back(
      {Next.Name,
       {score(Next, Flow, Kills, Real), score(Next, Kills, Flow, Real)}});
  addSurvivors(Next, Flow);
  addDeletions(Next);
  return llvm::Error::success();
}

void DataflowExperiment::addRow(Table &To, Figure &Bars,
                                const std::string &Program, size_t Way,
                                const Samples &Of) const {
  const std::array<std::string, 2> Names = {Plan.Criterion, MutationGoal};
  const Mean Met = asPercentage(boundedMean(Of.Scores));
  To.add({Program, Names[Way], Names[1 - Way], meanOf(Of.Sizes), Met.Value,
          Met.Low, Met.High, meanOf(Of.OfPool), Of.Faults,
          Of.Faults > 0 ? Of.Found : Value()});
  Bars.Points.push_back({"",
                         Names[Way] + " suites, under " + Names[1 - Way],
                         Program,
                         {Met.Value}});
}

void DataflowExperiment::write(Paper &Into) const {
  Table Results({"program", "adequate_for", "scored_by", "size", "score", "low",
                 "high", "score_of_pool", "fault_count", "faults"});
  Figure Bars = {"scores", "Each criterion's suites, scored under the other",
                 "Program", "Score, %", Figure::Style::Bars};
  for (const size_t Way : {0, 1}) {
    // As in the paper, each program's mean counts once.
    Samples Means;
    for (const auto &[Program, Ways] : Outcomes) {
      const Samples &Own = Ways[Way];
      addRow(Results, Bars, Program, Way, Own);
      Means.add(meanOf(Own.Sizes), meanOf(Own.Scores), meanOf(Own.OfPool));
      Means.Faults += Own.Faults;
      Means.Found += Own.Found;
    }
    if (Outcomes.size() > 1)
      addRow(Results, Bars, Pooled, Way, Means);
  }
  Into.Tables = {
      {"results",
       "The means of each criterion's suites, scored under the other",
       Role::Summary, Results},
      {"programs", "The programs, and what their pools leave", Role::Summary,
       Programs},
      {"survivors", Alive.Caption + ", by operator",
       Outcomes.size() == 1 ? Role::Summary : Role::Detail, Survivors},
      {"deletions",
       "Whether a test that kills a statement's deletion covers its "
       "definitions",
       Role::Detail, Deletions},
      {"suites", "Every suite", Role::Detail, Suites},
      {"members", "The tests of every suite", Role::Raw, Members}};
  Into.Figures = {Bars, Alive};
}

std::unique_ptr<Experiment> makeDataflowExperiment(StudyDesign Plan) {
  return std::make_unique<DataflowExperiment>(std::move(Plan));
}

} // namespace fep
