#include "report/text/Diagnostics.h"

#include "model/ExclusionText.h"
#include "report/text/Excerpt.h"
#include "report/text/Listings.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <fmt/core.h>

namespace fep {

using Colors = llvm::raw_ostream::Colors;

static void printPlace(llvm::raw_ostream &OS, const Location &Where,
                       const Component &Statement) {
  // A statement from a matrix file may have only a name.
  llvm::WithColor(OS, Colors::SAVEDCOLOR, /*Bold=*/true)
      << (Where.Line == 0 ? printable(Statement.Id) : exactPlaceText(Where))
      << ": ";
}

static void printCode(llvm::raw_ostream &OS, const ExcerptLine &Line) {
  OS << fmt::format("{:>5} ", Line.Number ? std::to_string(*Line.Number) : "");
  printDiffLine(OS, fmt::format("{} {}", Line.Mark, Line.Text));
}

std::string labelOf(const Finding &Found) {
  return name(Found.Is).str() + (Found.Kind == MutantKind::None
                                     ? ""
                                     : std::string(",") + name(Found.Kind));
}

std::string findingCounts(llvm::ArrayRef<Finding> Findings) {
  std::vector<std::string> Parts;
  for (const auto [Index, Name] : llvm::enumerate(WeaknessNames))
    if (const size_t Count = std::ranges::count(
            Findings, static_cast<Weakness>(Index), &Finding::Is))
      Parts.push_back(grouped(Count) +
                      (static_cast<Weakness>(Index) == Weakness::Survivors
                           ? " with "
                           : " ") +
                      Name);
  return counted(Findings.size(), "finding") +
         (Parts.empty() ? "" : ": " + llvm::join(Parts, ", "));
}

static void printFinding(llvm::raw_ostream &OS, const Finding &Found,
                         const Advice &Given, const ReportData &From,
                         bool WithEvidence) {
  const Component &Statement = From.Subject.statements()[Found.Statement];
  printPlace(OS, Statement.Where, Statement);
  llvm::WithColor::warning(OS);
  printHeading(OS, fmt::format("{} [{}]", Given.Problem, labelOf(Found)));
  for (const ExcerptLine &Line : excerptOf(Given))
    printCode(OS, Line);
  if (WithEvidence && !Given.Evidence.empty())
    OS << "      = " << Given.Evidence << '\n';
  printPlace(OS, Given.Where, Statement);
  llvm::WithColor(OS, Colors::CYAN, /*Bold=*/true) << "note: ";
  OS << Given.Action << '\n';
}

std::string findingsTitle(size_t Shown, const ReportData &From) {
  if (From.Findings.empty())
    return From.IsFiltered               ? "No finding matches."
           : From.Run.hasOnlyHistories() ? "Every statement is executed."
           : From.Living.any() ? "No statement has a living mutant; 'fep "
                                 "report --survivors' lists the others."
           : From.Counts.hasOpenFates()
               ? "No findings yet: a mutant is alive only once it has met "
                 "every test."
           : narrowingOptions(From.Run.From).empty()
               ? "No mutant is left alive."
               : "These results show no living mutant.";
  return Shown == From.Findings.size()
             ? "Weakest statements"
             : fmt::format("Weakest statements ({} of {})", grouped(Shown),
                           grouped(From.Findings.size()));
}

llvm::Error printFindings(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Shown,
                          const ReportData &From) {
  llvm::Expected<std::vector<Advice>> All = adviceOn(Shown, From);
  if (!All)
    return All.takeError();
  printHeading(OS, findingsTitle(Shown.size(), From));
  llvm::interleave(
      llvm::zip_equal(Shown, *All), OS,
      [&](const auto &Both) {
        printFinding(OS, std::get<0>(Both), std::get<1>(Both), From,
                     /*WithEvidence=*/true);
      },
      "\n");
  return llvm::Error::success();
}

void printFindingsBriefly(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Shown,
                          const ReportData &From) {
  for (const Finding &Found : Shown)
    printFinding(OS, Found, adviceOn(Found, From), From,
                 /*WithEvidence=*/false);
}

void printLiving(llvm::raw_ostream &OS, const llvm::BitVector &Mutants,
                 const ReportData &From, size_t Most) {
  llvm::MapVector<std::string, std::pair<size_t, size_t>,
                  std::map<std::string, unsigned>>
      Folded;
  for (const unsigned Index : Mutants.set_bits())
    ++Folded.insert({foldingKey(From.Subject.Mutants[Index]), {Index, 0}})
          .first->second.second;
  for (const auto &[Index, Count] : llvm::make_second_range(
           llvm::ArrayRef(Folded.begin(), Folded.end()).take_front(Most))) {
    const Mutant &M = From.Subject.Mutants[Index];
    const WrittenChange Change = M.shown();
    OS << fmt::format(
        "{}: {} {}: {}{}{} [{}{}]\n",
        exactPlaceText(Change.Macro.empty() ? M.Where : Change.Where),
        printable(M.Id), name(From.Counts.fate(Index)).str(),
        changeText(M, ScreenWidth),
        Change.Macro.empty() ? "" : " in " + printable(Change.Macro),
        Count > 1 ? ", in " + counted(Count, "expansion") : "",
        printable(M.Operator),
        M.Kind == MutantKind::None ? "" : std::string(",") + name(M.Kind));
  }
  if (Folded.size() > Most)
    OS << "and " << grouped(Folded.size() - Most) << " more\n";
}

Table findingTable(llvm::ArrayRef<Finding> Findings, const ReportData &From) {
  std::vector<size_t> Statements;
  llvm::DenseMap<size_t, const Finding *> Own;
  for (const Finding &Found : Findings) {
    Statements.push_back(Found.Statement);
    Own[Found.Statement] = &Found;
  }
  const auto Survivor = [&](size_t Statement) {
    const std::optional<size_t> Index = Own[Statement]->Survivor;
    return Index ? Value(From.Subject.Mutants[*Index].Id) : Value();
  };
  const auto Folded = [&](size_t S) { return Value(Own[S]->Folded); };
  const auto Action = [&](size_t S) {
    return Value(adviceOn(*Own[S], From).Action);
  };
  return statementTable(
      From.Subject.statements(), From.Estimates, Statements, "statement",
      {{"survivor", Survivor},
       {"folded", Folded},
       {"advice", Action},
       {"finding", [&](size_t S) { return Value(name(Own[S]->Is)); }},
       {"living", [&](size_t S) { return Value(Own[S]->Living); }},
       {"kind", [&](size_t S) {
          return Own[S]->Kind == MutantKind::None ? Value()
                                                  : Value(name(Own[S]->Kind));
        }}});
}

} // namespace fep
