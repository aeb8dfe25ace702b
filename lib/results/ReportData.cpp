#include "results/ReportData.h"

#include "model/ExclusionText.h"
#include "support/Files.h"
#include "support/Text.h"

#include "model/PlaceFilter.h"
#include <filesystem>
#include <fmt/core.h>
#include <fnmatch.h>

namespace fep {

std::string rootOf(const Results &Run, const std::string &Folder) {
  // A project may have been moved or copied, with its store.
  const std::filesystem::path Store = realPath(Folder);
  const std::string Beside =
      (std::filesystem::is_directory(Store) ? Store : Store.parent_path())
          .parent_path();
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

std::vector<std::string> changedSources(const Results &Run,
                                        const std::filesystem::path &Root) {
  std::vector<std::string> Changed;
  for (const SourceFile &File : Run.Subject.Files)
    if (!llvm::is_contained(Run.From.MadeByBuild, File.Path) &&
        llvm::expectedToOptional(readFile(Root / File.Path)) != File.Text)
      Changed.push_back(File.Path);
  return Changed;
}

ReportData::ReportData(StoreReader &Store, const Tally &Counts,
                       const Equivalents &Alike, const Infeasibles &Excluded,
                       const std::string &Folder, std::string Version)
    : Store(Store), Run(Store.results()), Subject(Run.Subject), Counts(Counts),
      Alike(Alike), Excluded(Excluded), Version(std::move(Version)),
      Estimates(estimateStatements(Subject, Counts)),
      Living(livingMutants(Subject, Counts, Excluded)),
      Root(rootOf(Run, Folder)), Changed(changedSources(Run, Root)) {
  filter({});
}

static bool allows(const FindingFilter &Wanted, const Location &Where,
                   const std::string &Function) {
  return (Wanted.Files.empty() ||
          llvm::any_of(Wanted.Files,
                       [&](const std::string &Pattern) {
                         return matchesFile(Pattern, "/" + Where.File, "/");
                       })) &&
         (Wanted.Functions.empty() ||
          llvm::any_of(Wanted.Functions, [&](const std::string &Pattern) {
            return fnmatch(Pattern.c_str(), Function.c_str(), 0) == 0;
          }));
}

static bool allows(llvm::ArrayRef<std::string> Names, llvm::StringRef Name) {
  return Names.empty() || llvm::is_contained(Names, Name);
}

void ReportData::filter(const FindingFilter &Wanted) {
  IsFiltered = Wanted.leavesOut();
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (IsFiltered &&
        (!allows(Wanted.Kinds, name(M.Kind)) ||
         !(allows(Wanted, M.Where, M.Function) ||
           (M.Written && allows(Wanted, M.Written->Where, M.Written->Macro)))))
      Living.reset(Index);
  const bool WantsShort =
      Wanted.WantsHitNumbers ||
      llvm::is_contained(Wanted.Statuses, name(Weakness::Short));
  llvm::BitVector Others;
  for (const auto &[Index, Statement, E] :
       llvm::enumerate(Subject.statements(), Estimates))
    Others.push_back((Run.hasOnlyHistories()
                          ? E.State == Status::Uncovered
                          : WantsShort && E.State == Status::Short &&
                                E.Survivors == E.Equivalents) &&
                     !Excluded.contains({ComponentKind::Statement,
                                         static_cast<unsigned>(Index)}) &&
                     allows(Wanted, Statement.Where, Statement.Function) &&
                     allows(Wanted.Kinds, name(MutantKind::None)));
  Findings = rankFindings(Subject, Counts, Estimates, Living, Others);
  if (Wanted.Statuses.empty())
    return;
  llvm::BitVector IsKept(Estimates.size());
  for (const Finding &Found : Findings)
    IsKept[Found.Statement] =
        allows(Wanted.Statuses, name(Found.Is)) ||
        allows(Wanted.Statuses, name(Estimates[Found.Statement].State));
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (!M.Owner || !IsKept[*M.Owner])
      Living.reset(Index);
  Findings = rankFindings(Subject, Counts, Estimates, Living, Others &= IsKept);
}

std::string ReportData::pathNow(llvm::StringRef Path) const {
  return (std::filesystem::path(Root) / Path.str()).lexically_normal();
}

const char *whyIncomplete(const Results &Run) {
  return Run.isImported()            ? "the imported matrix has empty cells"
         : !Run.IsFinished           ? "it is going on, or was cut off"
         : Run.From.Share.Of         ? "it is one shard of several"
         : Run.From.WasInterrupted   ? "it was interrupted"
         : Run.From.StopsAtFirstKill ? "each mutant met no test after its "
                                       "first killer"
         : Run.From.BudgetSeconds    ? "its budget ended"
                                     : "it was cut short";
}

std::vector<std::string> ReportData::notices() const {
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
  if (!ChangedTests.empty())
    Sentences.push_back(fmt::format("The tests have changed since the run: {}.",
                                    someOf(ChangedTests, 10)));
  if (IsFiltered)
    Sentences.emplace_back(
        "This report has only the findings that its options allow.");
  return Sentences;
}

} // namespace fep
