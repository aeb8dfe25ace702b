#include "report/Diagnostics.h"

#include "report/Exclusions.h"
#include "report/Listings.h"
#include "report/Text.h"
#include "report/Wording.h"
#include "llvm/Support/WithColor.h"
#include <fmt/core.h>

namespace fep {

using Colors = llvm::raw_ostream::Colors;

static constexpr size_t MostLines = 3;
static constexpr size_t CodeWidth = 100;

static void printPlace(llvm::raw_ostream &OS, const Location &Where,
                       const Component &Statement) {
  // A statement from a matrix file may have only a name.
  llvm::WithColor(OS, Colors::SAVEDCOLOR, /*Bold=*/true)
      << (Where.Line == 0 ? printable(Statement.Id) : exactPlaceText(Where))
      << ": ";
}

/// How much to cut from the start of long lines, for the change to be in view.
static size_t skipToChange(const Advice &Given) {
  if (Given.Before.size() != 1 || Given.After.size() != 1)
    return 0;
  const std::string &Old = Given.Before.front();
  const size_t Same =
      std::ranges::mismatch(Old, Given.After.front()).in1 - Old.begin();
  if (Same < CodeWidth * 3 / 4)
    return 0;
  // A space starts no character in its middle.
  const size_t Space = Old.rfind(' ', Same - CodeWidth / 4);
  return Space == std::string::npos ? 0 : Space;
}

static void printCode(llvm::raw_ostream &OS, llvm::ArrayRef<std::string> Lines,
                      unsigned First, char Mark, size_t Skipped) {
  const Colors Color = Mark == '-'   ? Colors::RED
                       : Mark == '+' ? Colors::GREEN
                                     : Colors::RESET;
  for (const auto &[Index, Line] :
       llvm::enumerate(Lines.take_front(MostLines))) {
    const bool IsCut = Index + 1 == MostLines && Lines.size() > MostLines;
    OS << fmt::format(
        "{:>5} ", Mark == '+' || IsCut ? "" : std::to_string(First + Index));
    llvm::WithColor(OS, Color)
        << Mark << ' '
        << (IsCut ? "... " + counted(Lines.size() - Index, "more line")
                  : clipped((Skipped > 0 ? "..." : "") + Line.substr(Skipped),
                            CodeWidth));
    OS << '\n';
  }
}

static void printFinding(llvm::raw_ostream &OS, const Finding &Found,
                         const Advice &Given, const Reported &From) {
  const Component &Statement = From.Subject.statements()[Found.Statement];
  printPlace(OS, Statement.Where, Statement);
  llvm::WithColor::warning(OS);
  printHeading(OS,
               fmt::format("{} [{}]", Given.Problem,
                           name(From.Estimates[Found.Statement].State).str()));
  const size_t Skipped = skipToChange(Given);
  const bool IsChange = Found.Survivor.has_value();
  printCode(OS, Given.Before, Given.Line, IsChange ? '-' : '|', Skipped);
  printCode(OS, Given.After, Given.Line, '+', Skipped);
  if (!Given.Evidence.empty())
    OS << "      = " << Given.Evidence << '\n';
  printPlace(OS, Given.Where, Statement);
  llvm::WithColor(OS, Colors::CYAN, /*Bold=*/true) << "note: ";
  OS << Given.Action << '\n';
}

llvm::Error printFindings(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Shown,
                          const Reported &From) {
  if (From.Findings.empty()) {
    OS << (From.Run.hasOnlyHistories() ? "Every statement is executed.\n"
           : From.Run.Complete
               ? "Every statement has as many tests as it needs.\n"
               : "These results show no weak statement.\n");
    return llvm::Error::success();
  }
  llvm::Expected<std::vector<Advice>> All = adviceOn(Shown, From);
  if (!All)
    return All.takeError();
  printHeading(OS, Shown.size() == From.Findings.size()
                       ? "Weakest statements"
                       : fmt::format("Weakest statements ({} of {})",
                                     grouped(Shown.size()),
                                     grouped(From.Findings.size())));
  llvm::interleave(
      llvm::zip_equal(Shown, *All), OS,
      [&](const auto &Both) {
        printFinding(OS, std::get<0>(Both), std::get<1>(Both), From);
      },
      "\n");
  return llvm::Error::success();
}

Table findingTable(llvm::ArrayRef<Finding> Findings, const Reported &From) {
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
      {{"survivor", Survivor}, {"folded", Folded}, {"advice", Action}});
}

} // namespace fep
