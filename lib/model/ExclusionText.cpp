#include "model/ExclusionText.h"

#include "support/Error.h"
#include "support/Text.h"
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
                                        "kind",
                                        "call",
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

std::vector<std::string> narrowingOptions(const Provenance &From) {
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

std::vector<std::string> unmeasuredLines(const Provenance &From) {
  std::map<llvm::StringRef, std::vector<std::string>> ByReason;
  for (const auto &[Path, Reason] : From.Unmeasured)
    ByReason[Reason].push_back(Path);
  std::vector<std::string> Lines;
  for (const auto &[Reason, Paths] : ByReason)
    Lines.push_back(fmt::format("{} not measured ({}): {}",
                                counted(Paths.size(), "file"),
                                printable(Reason), someOf(Paths, 3)));
  return Lines;
}

Value::List unmeasuredRecords(const Provenance &From) {
  Value::List Files;
  for (const auto &[Path, Reason] : From.Unmeasured)
    Files.emplace_back(Record{{"file", Path}, {"reason", Reason}});
  for (const std::string &Path : From.Unmutated)
    Files.emplace_back(Record{{"file", Path}, {"reason", "only C is mutated"}});
  return Files;
}

std::vector<std::string> leftOutLines(const Provenance &From) {
  std::vector<std::string> Lines;
  if (From.Excluded.total() > 0)
    Lines.push_back(excludedText(From.Excluded));
  for (const llvm::StringRef Option : From.Choice)
    if (Option.starts_with("--sample-tests="))
      Lines.push_back("Only the tests of " + printable(Option));
  if (!From.Unmutated.empty())
    Lines.push_back(unmutatedText(From.Unmutated));
  std::vector<std::string> Uncovered = From.Unloaded;
  llvm::erase_if(Uncovered, [&](const std::string &Path) {
    return std::ranges::binary_search(From.Unmeasured, Path, {},
                                      &UnmeasuredFile::Path);
  });
  if (!Uncovered.empty())
    Lines.push_back(counted(Uncovered.size(), "C file") +
                    " that no test loads: " + someOf(Uncovered, 3));
  llvm::append_range(Lines, unmeasuredLines(From));
  if (!From.Exclusions.empty())
    Lines.push_back(fmt::format("{} {}", grouped(From.Exclusions.size()),
                                From.Exclusions.size() == 1
                                    ? "function or macro"
                                    : "functions or macros") +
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
