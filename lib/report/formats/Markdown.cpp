// A summary for a pull request. Every list and name in it is bounded, so that
// it fits in the 65,536 characters of a comment on GitHub.

#include "report/formats/Formats.h"
#include "report/text/Diagnostics.h"
#include "report/text/Excerpt.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

struct FileTotals {
  std::string Path;
  Score Statements = {};
  Score Mutants = {};
  size_t Findings = 0;
};

} // namespace

static constexpr size_t MostFindings = 10;
static constexpr size_t MostFiles = 20;

static std::string percentOf(const Score &Met) {
  const std::optional<double> Percent = Met.percent();
  return Percent ? percentText(*Percent) : "-";
}

static void writeTotals(llvm::raw_ostream &OS, const ReportData &From) {
  const Tally &Counts = From.Counts;
  OS << fmt::format("## fep: {} {}\n\n",
                    Counts.mutationScore().percent()
                        ? "mutation score " +
                              percentOf(Counts.mutationScore()) + " with"
                        : "coverage by",
                    counted(Counts.tests(), "test"));
  for (const std::string &Notice : From.notices())
    OS << "> **Note:** " << markdownText(Notice) << "\n\n";
  std::vector<std::string> Fates;
  for (const Fate F : {Fate::Killed, Fate::Survived, Fate::Uncovered,
                       Fate::Equivalent, Fate::NotRun})
    if (const size_t Count = Counts.count(F))
      Fates.push_back(grouped(Count) + " " + name(F).str());
  if (!Fates.empty())
    OS << fmt::format("- {}: {}\n",
                      counted(From.Subject.Mutants.size(), "mutant"),
                      llvm::join(Fates, ", "));
  if (!From.Estimates.empty())
    OS << fmt::format("- {}; {}\n", counted(From.Estimates.size(), "statement"),
                      findingCounts(From.Findings));
}

static void writeCode(llvm::raw_ostream &OS, const Advice &Given) {
  std::string Code;
  for (const ExcerptLine &Line : excerptOf(Given))
    Code += fmt::format("   {} {}\n", Line.Mark == '|' ? ' ' : Line.Mark,
                        Line.Text);
  std::string Fence = "```";
  while (llvm::StringRef(Code).contains(Fence))
    Fence += '`';
  if (!Code.empty())
    OS << fmt::format("   {0}diff\n{1}   {0}\n\n", Fence, Code);
}

static llvm::Error writeFindings(llvm::raw_ostream &OS,
                                 const ReportData &From) {
  const std::vector<Finding> Shown =
      shortList(From.Findings, From.Subject, MostFindings);
  llvm::Expected<std::vector<Advice>> All = adviceOn(Shown, From);
  if (!All)
    return All.takeError();
  OS << (Shown.empty() ? "\n" : "\n### ") << findingsTitle(Shown.size(), From)
     << "\n\n";
  // Each is numbered 1, so that all have one indentation. Viewers count them.
  for (const auto &[Found, Given] : llvm::zip_equal(Shown, *All)) {
    const Component &Statement = From.Subject.statements()[Found.Statement];
    OS << fmt::format("1. **{}** at {}: {}\n\n", labelOf(Found),
                      markdownText(Statement.Where.Line == 0
                                       ? Statement.Id
                                       : placeText(Statement.Where)),
                      Given.Problem);
    writeCode(OS, Given);
    OS << "   " << markdownText(sentence(Given.Action));
    if (!Given.Evidence.empty())
      OS << ' ' << markdownText(sentence(Given.Evidence));
    OS << "\n\n";
  }
  return llvm::Error::success();
}

/// The files with the most findings come first.
static std::vector<FileTotals> totalsByFile(const ReportData &From) {
  std::map<std::string, FileTotals> ByPath;
  const auto Of = [&](const Location &Where) -> FileTotals & {
    return ByPath.try_emplace(Where.File, FileTotals{Where.File}).first->second;
  };
  for (const ComponentRef Which :
       From.Subject.components(ComponentKind::Statement)) {
    Score &Own = Of(From.Subject[Which].Where).Statements;
    ++Own.Total;
    Own.Covered += From.Counts.covers(Which) ? 1 : 0;
    Own.Excluded += From.Excluded.contains(Which) ? 1 : 0;
  }
  for (const auto &[Index, M] : llvm::enumerate(From.Subject.Mutants)) {
    const Fate F = From.Counts.fate(Index);
    Score &Own = Of(M.Where).Mutants;
    Own.Total += F != Fate::NotRun ? 1 : 0;
    Own.Covered += F == Fate::Killed ? 1 : 0;
    Own.Excluded += F == Fate::Equivalent ? 1 : 0;
  }
  for (const Finding &Found : From.Findings)
    ++Of(From.Subject.statements()[Found.Statement].Where).Findings;
  std::vector<FileTotals> Files;
  llvm::append_range(Files, llvm::make_second_range(ByPath));
  std::ranges::stable_sort(Files, std::greater(), &FileTotals::Findings);
  return Files;
}

static void writeFiles(llvm::raw_ostream &OS, const ReportData &From) {
  const std::vector<FileTotals> Files = totalsByFile(From);
  if (Files.size() < 2)
    return;
  OS << "### Files"
     << (Files.size() > MostFiles
             ? fmt::format(" ({} of {})", MostFiles, grouped(Files.size()))
             : "")
     << "\n\n| File | Statements covered | Mutation score | Findings |\n"
        "|---|--:|--:|--:|\n";
  for (const FileTotals &File : llvm::ArrayRef(Files).take_front(MostFiles))
    OS << fmt::format("| {} | {} | {} | {} |\n", markdownText(File.Path),
                      percentOf(File.Statements), percentOf(File.Mutants),
                      grouped(File.Findings));
}

llvm::Error writeMarkdown(llvm::raw_ostream &OS, const ReportData &From) {
  writeTotals(OS, From);
  if (llvm::Error E = writeFindings(OS, From))
    return E;
  writeFiles(OS, From);
  return llvm::Error::success();
}

} // namespace fep
