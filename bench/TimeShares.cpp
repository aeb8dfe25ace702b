#include "TimeShares.h"

#include "Measure.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep {

/// For each test, its own effort and that on its cases.
static std::vector<EngineUsage> effortByTest(const Results &Run) {
  std::vector<EngineUsage> Efforts(Run.Tests.size());
  for (const auto &[Index, T, Past] : llvm::enumerate(Run.Tests, Run.Histories))
    Efforts[T.CaseOf.value_or(Index)] += Past.Spent;
  return Efforts;
}

static double shareOf(auto Part, auto Whole) {
  return Whole > 0 ? static_cast<double>(Part) / static_cast<double>(Whole) : 0;
}

static double secondsOf(Engine By, const EngineUsage &Spent) {
  // A test that no mutant infects needs no run of a mutant.
  const auto &Counts = Spent.Runs.total() > 0 ? Spent.Runs : Spent.Cells;
  return Spent.Seconds * shareOf(Counts[By], Counts.total());
}

Table sharesByEngine(const Results &Run) {
  const std::vector<EngineUsage> Efforts = effortByTest(Run);
  const EngineUsage All = wholeEffort(Run);
  Table Shares({"engine", "time_percent", "cells", "runs"});
  for (const auto [Index, Name] : llvm::enumerate(EngineNames)) {
    const auto By = static_cast<Engine>(Index);
    double Seconds = 0;
    for (const EngineUsage &Spent : Efforts)
      Seconds += secondsOf(By, Spent);
    if (All.Cells[By] + All.Runs[By] > 0)
      Shares.add({Name, hundredths(100 * shareOf(Seconds, All.Seconds)),
                  All.Cells[By], All.Runs[By]});
  }
  return Shares;
}

/// The time of the engines after the first, that went to cells passed on for
/// \p Why.
static double secondsOf(Fallback Why, const EngineUsage &Spent,
                        const Provenance &From) {
  const Engine First = From.Engine == "fork" ? Engine::Fork : Engine::Snapshot;
  return (Spent.Seconds - secondsOf(First, Spent)) *
         shareOf(Spent.Fallbacks[Why], Spent.Fallbacks.total());
}

Table sharesByReason(const Results &Run) {
  const std::vector<EngineUsage> Efforts = effortByTest(Run);
  const EngineUsage All = wholeEffort(Run);
  std::multimap<double, Value::List, std::greater<>> Rows;
  for (const auto [Index, Name] : llvm::enumerate(FallbackNames)) {
    const auto Why = static_cast<Fallback>(Index);
    if (All.Fallbacks[Why] == 0)
      continue;
    std::vector<double> Times;
    for (const EngineUsage &Spent : Efforts)
      Times.push_back(secondsOf(Why, Spent, Run.From));
    const double Seconds = std::accumulate(Times.begin(), Times.end(), 0.0);
    const size_t Worst = llvm::max_element(Times) - Times.begin();
    Rows.emplace(Seconds,
                 Value::List{Name,
                             hundredths(100 * shareOf(Seconds, All.Seconds)),
                             All.Fallbacks[Why], Run.Tests[Worst].Name,
                             Run.Histories[Worst].Obstacle});
  }
  Table Shares({"reason", "time_percent", "cells", "worst_test", "obstacle"});
  for (Value::List &Row : llvm::make_second_range(Rows))
    Shares.add(std::move(Row));
  return Shares;
}

} // namespace fep
