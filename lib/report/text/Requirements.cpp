#include "report/text/Requirements.h"

#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

using enum ComponentKind;

void printSource(llvm::raw_ostream &OS, const Program &Subject,
                 ComponentRef Which) {
  const auto Print = [&](const Location &Where) {
    OS << fmt::format("  {:>6} | {}\n", Where.Line,
                      clipped(sourceLine(Subject, Where), ScreenWidth - 11));
  };
  const Location &Use = Subject[Which].Where;
  if (const Component *Defined = definitionOfUse(Subject, Which);
      Defined && Defined->Where.Line != Use.Line)
    Print(Defined->Where);
  Print(Use);
}

void printGaps(llvm::raw_ostream &OS, const Program &Subject,
               llvm::ArrayRef<Gap> Gaps) {
  for (const auto &[What, Brings, BroughtBy] : Gaps) {
    OS << "  " << printable(Subject[What].Id);
    if (Brings > 0)
      OS << " (brings " << grouped(Brings) << " more)";
    if (BroughtBy)
      OS << " (comes with " << printable(Subject[*BroughtBy].Id) << ")";
    OS << "\n    " << requirementText(Subject, What, /*IsMet=*/false) << '\n';
    printSource(OS, Subject, What);
  }
}

static std::vector<std::string> columnsAnd(std::vector<std::string> More) {
  More.insert(More.begin(),
              {"id", "kind", "key", "file", "line", "column", "function",
               "text", "variable", "definition", "outcome", "description"});
  return More;
}

static Value::List cellsAnd(const Program &Subject, ComponentRef Which,
                            bool IsMet, Value::List More) {
  const Component &Own = Subject[Which];
  const ComponentRef Shown = Subject.pairOrSelf(Which);
  const Component *Defined =
      Which.Kind == Definition ? &Own : definitionOfUse(Subject, Which);
  const Component *Taken = branchAtEnd(Subject, Which);
  More.insert(More.begin(),
              {Own.Id, name(Which.Kind), Own.Key, Own.Where.File,
               Own.Where.Line, Own.Where.Column, Own.Function,
               Subject[Shown].Text, Defined ? Value(Defined->Detail) : Value(),
               Defined ? Value(Defined->Id) : Value(),
               Taken ? Value(Taken->Detail) : Value(),
               requirementText(Subject, Which, IsMet)});
  return More;
}

Table requirementTable(const Program &Subject, const Tally &Counts,
                       const Infeasibles &Excluded,
                       llvm::ArrayRef<ComponentRef> Which) {
  Table Listing(columnsAnd({"status", "reason"}));
  for (const ComponentRef Each : Which) {
    const Mark *Marked = Excluded.markOn(Each);
    Listing.add(cellsAnd(Subject, Each, Counts.covers(Each),
                         {requirementStatus(Each, Counts, Excluded),
                          Marked ? Value(Marked->Reason) : Value()}));
  }
  return Listing;
}

Table gapTable(const Program &Subject, llvm::ArrayRef<Gap> Gaps) {
  Table Listing(columnsAnd({"brings", "comes_with"}));
  for (const auto &[What, Brings, BroughtBy] : Gaps)
    Listing.add(cellsAnd(
        Subject, What, /*IsMet=*/false,
        {Brings, BroughtBy ? Value(Subject[*BroughtBy].Id) : Value()}));
  return Listing;
}

} // namespace fep
