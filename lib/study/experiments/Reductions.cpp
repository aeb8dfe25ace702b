#include "study/experiments/Reductions.h"

#include "support/Progress.h"
#include "support/Text.h"
#include <fmt/core.h>
#include <set>

namespace fep {

/// Draws up to \p Count distinct suites. It gives up after a bounded number of
/// tries.
static std::vector<Suite>
distinctSuites(size_t Count, llvm::function_ref<std::optional<Suite>()> Draw) {
  constexpr size_t TriesForEach = 1000;
  std::set<Suite> Seen;
  std::vector<Suite> Suites;
  for (size_t Try = 0;
       Suites.size() < Count && Try < TriesForEach * (Suites.size() + 1); ++Try)
    if (const std::optional<Suite> Tests = Draw()) {
      Suite Sorted = *Tests;
      llvm::sort(Sorted);
      if (Seen.insert(std::move(Sorted)).second)
        Suites.push_back(*Tests);
    }
  return Suites;
}

static std::optional<double> foundAtRandom(Suite Tests, size_t Size,
                                           const FaultSet &Faults,
                                           Draws::Random &Random) {
  constexpr size_t Subsets = 10;
  const std::vector<Suite> Some = distinctSuites(Subsets, [&] {
    llvm::shuffle(Tests.begin(), Tests.end(), Random);
    return llvm::ArrayRef(Tests).take_front(Size).vec();
  });
  if (Some.size() < Subsets || Faults.Items.empty())
    return std::nullopt;
  double Sum = 0;
  for (const Suite &Each : Some)
    Sum += Faults.foundBy(Each).count();
  return Sum / Subsets;
}

namespace {

class Reducer {
public:
  Reducer(const StudySubject &Of, const StudyDesign &Plan,
          const FaultSet &Faults, std::vector<std::string> &Notes)
      : Of(Of), Plan(Plan), Faults(Faults), Notes(Notes),
        From(Of.drawsFor(Of.Required)) {}

  llvm::Error addOfSize(unsigned Size);
  llvm::Error addOfCoverage(unsigned Percent);

  std::vector<SuiteGroup> Groups;

private:
  llvm::Error
  add(const std::string &Name,
      llvm::function_ref<std::optional<Suite>(Draws::Random &)> Draw);
  llvm::Error skip(const std::string &Name, const std::string &Why) {
    Notes.push_back(
        fmt::format("{}: {} is skipped, since {}.", Of.Name, Name, Why));
    return llvm::Error::success();
  }

  const StudySubject &Of;
  const StudyDesign &Plan;
  const FaultSet &Faults;
  std::vector<std::string> &Notes;
  const Draws From;
};

} // namespace

llvm::Error
Reducer::add(const std::string &Name,
             llvm::function_ref<std::optional<Suite>(Draws::Random &)> Draw) {
  Draws::Random Random = randomFor(Plan.Seed, Name);
  const std::vector<Suite> Suites =
      distinctSuites(Plan.Repeats, [&] { return Draw(Random); });
  if (Suites.empty())
    return skip(Name, "each random suite leaps past that level; try others "
                      "with --coverage-levels");
  if (Suites.size() < Plan.Repeats)
    return skip(Name,
                fmt::format("random draws gave {} of the {} different suites",
                            Suites.size(), Plan.Repeats));
  SuiteGroup Group = {Name};
  size_t Unproven = 0;
  for (const Suite &Drawn : Suites) {
    llvm::Expected<Cover> Best =
        minimumCover(From.problemOf(Drawn), DefaultSolverSeconds);
    if (!Best)
      return Best.takeError();
    Unproven += Best->Optimal ? 0 : 1;
    const Suite Least = pick(Drawn, Best->Tests);
    Group.Suites.push_back(
        {Drawn, Least, Faults.foundBy(Drawn), Faults.foundBy(Least),
         foundAtRandom(Drawn, Least.size(), Faults, Random)});
  }
  if (Unproven > 0)
    Notes.push_back(fmt::format(
        "{}: the solver ran out of time on {} of {}, which may not repeat.",
        Of.Name, counted(Unproven, "suite"), Name));
  // If only a few suites have enough subsets, their mean would not represent
  // the group.
  const size_t Compared = llvm::count_if(Group.Suites, [](const Reduction &R) {
    return R.FoundAtRandom.has_value();
  });
  if (2 * Compared < Suites.size())
    for (Reduction &R : Group.Suites)
      R.FoundAtRandom.reset();
  Groups.push_back(std::move(Group));
  return llvm::Error::success();
}

llvm::Error Reducer::addOfSize(unsigned Size) {
  const std::string Name = fmt::format("size-{}", Size);
  if (Size > Of.testCount())
    return skip(Name, "the pool has only " + counted(Of.testCount(), "test"));
  return add(Name, [&](Draws::Random &Random) {
    return From.growToSize({}, Size, Random);
  });
}

llvm::Error Reducer::addOfCoverage(unsigned Percent) {
  const std::string Name = fmt::format("{}-{}", Plan.Criterion, Percent);
  // From half a point below, up to but not including half a point above.
  const size_t Feasible = Of.Required.size() - Of.Infeasible;
  const size_t Least = llvm::divideCeil((2 * Percent - 1) * Feasible, 200);
  const size_t TooMany = llvm::divideCeil((2 * Percent + 1) * Feasible, 200);
  if (const size_t Most = From.met(From.pool()); Most < Least)
    return skip(Name,
                fmt::format("the pool covers only {} of {}", Most, Feasible));
  if (Least == TooMany)
    return skip(Name, "no share of " + counted(Feasible, "requirement") +
                          " is within half a point of that");
  return add(Name, [&](Draws::Random &Random) -> std::optional<Suite> {
    Suite Tests = From.covering(Random, Least);
    if (From.met(Tests) >= TooMany)
      return std::nullopt;
    return Tests;
  });
}

llvm::Expected<std::vector<SuiteGroup>>
drawReductions(const StudySubject &Of, const StudyDesign &Plan,
               const FaultSet &Faults, std::vector<std::string> &Notes) {
  Reducer All(Of, Plan, Faults, Notes);
  Progress Done("Minimizing suites of " + Of.Name,
                Plan.Sizes.size() + Plan.Coverages.size(), "groups");
  for (const auto &[Levels, Add] :
       {std::pair(Plan.Sizes, &Reducer::addOfSize),
        std::pair(Plan.Coverages, &Reducer::addOfCoverage)})
    for (const unsigned Level : Levels) {
      if (llvm::Error E = (All.*Add)(Level))
        return E;
      Done.advance();
    }
  return std::move(All.Groups);
}

} // namespace fep
