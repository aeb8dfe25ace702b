#include "report/text/SlowTests.h"

#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/SetVector.h"
#include <fmt/core.h>

namespace fep {

namespace {

struct SlowTest {
  const Test *Which;
  const History *Past;
  /// Of all tests' time.
  double Percent = 0;

  /// The engine that took the time. Forecasts decide many of a script's cells,
  /// but its real runs cost more.
  Engine engine() const {
    const auto &Cells = Past->Spent.Cells.Items;
    if (!Past->Obstacle.empty() && Past->Spent.Runs[Engine::Exec] > 0 &&
        Past->Spent.Cells[Engine::Fork] == 0)
      return Engine::Exec;
    return static_cast<Engine>(std::ranges::max_element(Cells) - Cells.begin());
  }
  const char *engineName() const {
    return EngineNames[static_cast<size_t>(engine())];
  }
  bool isLong() const { return Past->Steps >= 100'000; }
  std::string reason() const {
    return !Past->Obstacle.empty() ? Past->Obstacle
           : isLong()              ? "it takes " + counted(Past->Steps, "step")
                                   : "its mutants are many, or run long";
  }
  const char *remedy() const {
    const auto &Reasons = Past->Spent.Fallbacks;
    if (!Past->ByRunner.empty())
      return "a test that passes or fails by its exit status alone needs no "
             "runner";
    if (Past->Obstacle.empty())
      return isLong() ? "a smaller input would give such a test fewer steps"
                      : "--sample judges fewer mutants, and a lower "
                        "--max-memory ends hungry ones sooner";
    if (Reasons[Fallback::ThreadOrChild] > 0)
      return "a measured program that starts no child or thread runs on a "
             "faster engine";
    return "a test that does without that runs on a faster engine";
  }
};

} // namespace

static std::vector<SlowTest> slowTestsOf(const Results &Run) {
  constexpr double LeastSeconds = 10;
  constexpr size_t Room = 3;
  double Seconds = 0;
  for (const History &Past : Run.Histories)
    Seconds += Past.Spent.Seconds;
  // Results that were only renewed keep the effort that once made them.
  const bool WasRenewed =
      Run.Reused.Cells > 0 && Run.Reused.Reruns.total() == 0;
  if (Seconds < LeastSeconds || WasRenewed)
    return {};
  std::vector<SlowTest> All;
  for (const auto &[T, Past] : llvm::zip_equal(Run.Tests, Run.Histories))
    if (Past.Spent.Seconds >= Seconds / 100)
      All.push_back({&T, &Past, 100 * Past.Spent.Seconds / Seconds});
  std::ranges::stable_sort(All, std::greater(), &SlowTest::Percent);
  All.erase(All.begin() + static_cast<ptrdiff_t>(std::min(Room, All.size())),
            All.end());
  return All;
}

void printSlowTests(llvm::raw_ostream &OS, const Results &Run) {
  const std::vector<SlowTest> Slow = slowTestsOf(Run);
  if (Slow.empty())
    return;
  std::vector<std::vector<std::string>> Lines;
  llvm::SetVector<llvm::StringRef> Remedies;
  for (const SlowTest &Each : Slow) {
    Lines.push_back(
        {fmt::format("  {:3.0f}%", Each.Percent), clipped(Each.Which->Name, 40),
         fmt::format("by {}: {}", Each.engineName(), Each.reason())});
    Remedies.insert(Each.remedy());
  }
  OS << '\n';
  printHeading(OS, "The tests that took the time");
  printAligned(OS, Lines);
  for (const llvm::StringRef Remedy : Remedies)
    OS << "  note: " << Remedy << '\n';
  if (!Run.From.StopsAtFirstKill && Run.Complete)
    OS << "  note: --first-kill gives the same score sooner, without FEP\n";
}

Value::List slowTestRecords(const Results &Run) {
  Value::List Records;
  for (const SlowTest &Each : slowTestsOf(Run))
    Records.emplace_back(Record{{"name", Each.Which->Name},
                                {"seconds", Each.Past->Spent.Seconds},
                                {"engine", Each.engineName()},
                                {"reason", Each.reason()}});
  return Records;
}

} // namespace fep
