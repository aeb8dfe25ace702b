#include "report/Reported.h"

#include "report/Exclusions.h"
#include "report/Text.h"
#include "support/Files.h"

#include <filesystem>
#include <fmt/core.h>

namespace fep {

std::string rootOf(const Results &Run, const std::string &Folder) {
  // A project may have been moved or copied, with its store.
  const std::string Beside = realPath(Folder + "/..");
  const auto Likeness = [&](const std::filesystem::path &Root) {
    std::pair<size_t, size_t> SameAndPresent;
    for (const SourceFile &File : Run.Subject.Files)
      if (const auto Text =
              llvm::expectedToOptional(readFile(Root / File.Path))) {
        SameAndPresent.first += *Text == File.Text ? 1 : 0;
        ++SameAndPresent.second;
      }
    return SameAndPresent;
  };
  // A build folder may have other files with the sources' names.
  const auto [Same, Present] = Likeness(Beside);
  const bool IsInside = Beside.starts_with(Run.From.Project + "/");
  if (Present == 0 || (IsInside && Same < Likeness(Run.From.Project).first))
    return Run.From.Project;
  return Beside;
}

Reported::Reported(StoreReader &Store, const Tally &Counts,
                   const Equivalents &Alike, const Infeasibles &Excluded,
                   const std::string &Folder, std::string Version)
    : Store(Store), Run(Store.results()), Subject(Run.Subject), Counts(Counts),
      Alike(Alike), Excluded(Excluded), Version(std::move(Version)),
      Estimates(estimateStatements(Subject, Counts)),
      Findings(rankFindings(Subject, Counts, Estimates, Excluded,
                            Run.From.isOfDiff())),
      Root(rootOf(Run, Folder)) {
  for (const SourceFile &File : Subject.Files)
    if (llvm::expectedToOptional(readFile(pathNow(File.Path))) != File.Text)
      Changed.push_back(File.Path);
}

std::string Reported::pathNow(llvm::StringRef Path) const {
  return (std::filesystem::path(Root) / Path.str()).lexically_normal();
}

const char *whyIncomplete(const Results &Run) {
  return Run.isImported()            ? "the imported matrix has empty cells"
         : !Run.IsFinished           ? "it is going on, or was cut off"
         : Run.From.Share.Of         ? "it is one shard of several"
         : Run.From.StopsAtFirstKill ? "each mutant met no test after its "
                                       "first killer"
         : Run.From.BudgetSeconds    ? "its budget ended"
                                     : "it was cut short";
}

std::vector<std::string> Reported::notices() const {
  std::vector<std::string> Sentences;
  if (!Run.Complete)
    Sentences.push_back(fmt::format(
        "This run is incomplete: {}, so these results rest on part of its "
        "cells.",
        whyIncomplete(Run)));
  if (Run.From.isOfDiff())
    Sentences.push_back(fmt::format("This run has only the mutants of {}.",
                                    printable(Run.From.Choice.back())));
  else if (const auto Options = narrowingOptions(Run.From); !Options.empty())
    Sentences.push_back(fmt::format(
        "This run is narrowed by {}{}.", someOf(Options, 5),
        Run.From.Excluded.total() > 0 ? "; " + excludedText(Run.From.Excluded)
                                      : ""));
  if (!Changed.empty())
    Sentences.push_back(fmt::format(
        "{} changed since the run: {}. This report is of the source as it was "
        "measured.",
        Changed.size() == 1 ? "A file has"
                            : grouped(Changed.size()) + " files have",
        someOf(Changed, 10)));
  return Sentences;
}

} // namespace fep
