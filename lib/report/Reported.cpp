#include "report/Reported.h"

#include "report/Text.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

std::string rootOf(const Results &Run, const std::string &Folder) {
  // A project may have been moved or copied, with its store.
  const std::filesystem::path Beside = realPath(Folder + "/..");
  const auto IsThere = [&](const SourceFile &File) {
    return llvm::sys::fs::exists((Beside / File.Path).string());
  };
  return llvm::any_of(Run.Subject.Files, IsThere) ? Beside.string()
                                                  : Run.From.Project;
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
