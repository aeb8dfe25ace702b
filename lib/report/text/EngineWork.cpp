#include "report/text/EngineWork.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

static constexpr std::array<const char *, FallbackNames.size()> Causes = {
    "a rare system call",
    "a written file",
    "a thread or child",
    "a signal handler",
    "lack of room",
    "a stall",
    "damage",
    "this kind of process",
    "a pattern on the output",
    "what a fork cannot undo"};

/// `9 by this, 3 by that`, largest first.
static std::string shares(llvm::ArrayRef<uint64_t> Counts, const char *Link,
                          llvm::ArrayRef<const char *> Names) {
  std::vector<std::pair<uint64_t, const char *>> Pairs;
  for (const auto [Count, Name] : llvm::zip_equal(Counts, Names))
    if (Count != 0)
      Pairs.emplace_back(Count, Name);
  std::ranges::stable_sort(Pairs, std::greater(),
                           &std::pair<uint64_t, const char *>::first);
  std::vector<std::string> Parts;
  Parts.reserve(Pairs.size());
  for (const auto &[Count, Name] : Pairs)
    Parts.push_back(fmt::format("{} {} {}", grouped(Count), Link, Name));
  return llvm::join(Parts, ", ");
}

std::vector<std::string> effortLines(const EngineUsage &Spent) {
  std::vector<std::string> Lines;
  if (Spent.Cells.total() != 0)
    Lines.push_back(counted(Spent.Cells.total(), "reached cell") + ": " +
                    shares(Spent.Cells.Items, "by", EngineNames));
  if (Spent.Fallbacks.total() != 0)
    Lines.push_back("Fell back: " +
                    shares(Spent.Fallbacks.Items, "for", Causes));
  return Lines;
}

std::vector<std::string> reuseLines(const Reuse &Reused) {
  static constexpr std::array<const char *, RerunNames.size()> Reasons = {
      "new tests",
      "new mutants",
      "what was left undone",
      "changed code",
      "changed files",
      "a changed environment",
      "other options",
      "another fep or Clang",
      "tests that behave otherwise",
      "want of knowing what tests read"};
  const uint64_t All = Reused.Cells + Reused.Reruns.total();
  if (All == 0)
    return {};
  if (All == Reused.Cells)
    return {fmt::format("Reused all {}", counted(All, "cell"))};
  std::vector<std::string> Lines = {
      fmt::format("Reused {} of {}", grouped(Reused.Cells),
                  counted(All, "cell")),
      "Run again: " + shares(Reused.Reruns.Items, "for", Reasons)};
  if (!Reused.Changes.empty())
    Lines.push_back("Changed: " + someOf(Reused.Changes, 4));
  return Lines;
}

} // namespace fep
