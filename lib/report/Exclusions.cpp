#include "report/Exclusions.h"

#include "report/Text.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

std::string exactPlaceText(const Location &Where) {
  return fmt::format("{}:{}:{}", printable(Where.File), Where.Line,
                     Where.Column);
}

std::string excludedText(const ExcludedCounts &Counts) {
  static constexpr std::array Causes = {"file",
                                        "function",
                                        "line",
                                        "comment",
                                        "sampling",
                                        "--per-statement",
                                        "the limit on a file"};
  std::vector<std::string> Parts;
  for (const auto [Count, Cause] : llvm::zip_equal(Counts.Items, Causes))
    if (Count > 0)
      Parts.push_back(grouped(Count) + " by " + Cause);
  return counted(Counts.total(), "mutant") +
         " excluded: " + llvm::join(Parts, ", ");
}

std::vector<std::string> narrowingOptions(const Origin &From) {
  std::vector<std::string> Options = From.Choice;
  llvm::erase_if(Options, [](llvm::StringRef Option) {
    return Option.starts_with("--operators=") || Option.starts_with("--seed=");
  });
  return Options;
}

std::string unmutatedText(llvm::ArrayRef<std::string> Files) {
  return counted(Files.size(), "C++ or assembly file") +
         " not mutated: " + someOf(Files, 3);
}

std::vector<std::string> leftOutLines(const Origin &From) {
  std::vector<std::string> Lines;
  if (From.Excluded.total() > 0)
    Lines.push_back(excludedText(From.Excluded));
  for (const llvm::StringRef Option : From.Choice)
    if (Option.starts_with("--sample-tests="))
      Lines.push_back("Only the tests of " + printable(Option));
  if (!From.Unmutated.empty())
    Lines.push_back(unmutatedText(From.Unmutated));
  if (!From.Unloaded.empty())
    Lines.push_back(counted(From.Unloaded.size(), "C file") +
                    " that no test loads: " + someOf(From.Unloaded, 3));
  if (!From.Exclusions.empty())
    Lines.push_back(counted(From.Exclusions.size(), "function") +
                    " not measured: " + someOf(From.Exclusions, 1));
  return Lines;
}

void warnOfSource(const Warning &W) {
  warn(exactPlaceText(W.Where) + ": " + printable(W.Text), {W.Remedy});
}

void warnOfChoice(const Assembly &Whole) {
  for (const Warning &W : Whole.Warnings)
    warnOfSource(W);
  for (const std::string &Pattern : Whole.Unmatched)
    warn(printable(Pattern) + " matches no mutant");
}

llvm::Error noMutants(const ExcludedCounts &Counts) {
  if (Counts.total() > 0)
    return badInput("no mutants", {excludedText(Counts), "exclude fewer"});
  return badInput("no mutants",
                  {"only C outside system headers is mutated; try other "
                   "files, or other --operators"});
}

} // namespace fep
