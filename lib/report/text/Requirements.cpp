#include "report/text/Requirements.h"

#include "results/Wording.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

using enum ComponentKind;

static constexpr size_t ConditionWidth = 40;

/// The definition of a pair or a path, or null.
static const Component *sourceOf(const Program &Subject, ComponentRef Which) {
  const auto Index = Subject[Subject.pairOrSelf(Which)].needed(Definition);
  return Index ? &Subject[{Definition, *Index}] : nullptr;
}

static bool isOnEntry(const Component &Defined) { return Defined.Text.empty(); }

static std::string branchText(const Component &Taken, const char *Never) {
  const std::string Code = clipped(Taken.Text, ConditionWidth);
  return Taken.Detail == "true" || Taken.Detail == "false"
             ? fmt::format("'{}' is {}{}", Code, Never, Taken.Detail)
             : fmt::format("'{}' {}selects {}", Code, Never,
                           printable(Taken.Detail));
}

static std::string valueText(const Component &Defined) {
  return fmt::format("'{}' from {}", printable(Defined.Detail),
                     isOnEntry(Defined)
                         ? "the entry"
                         : "line " + std::to_string(Defined.Where.Line));
}

static std::string pairText(const Program &Subject, ComponentRef Pair,
                            const char *Never) {
  const Component &Defined = Subject[Subject[Pair].Needs.front()];
  const std::optional<unsigned> Outcome = Subject[Pair].needed(Branch);
  if (Pair.Kind == CUse || !Outcome)
    return fmt::format("{} {}reaches this use", valueText(Defined), Never);
  const Component &Taken = Subject[{Branch, *Outcome}];
  if (Defined.Detail == OwnValue)
    return branchText(Taken, Never);
  return fmt::format("{} {}arrives where {}", valueText(Defined), Never,
                     branchText(Taken, ""));
}

static std::string pathText(const Program &Subject, const Component &Path,
                            const char *Never) {
  std::vector<std::string> Turns;
  for (const ComponentRef Turn : llvm::drop_begin(Path.Needs))
    Turns.push_back(fmt::format("{}:{} {}", Subject[Turn].Where.Line,
                                Subject[Turn].Where.Column,
                                printable(Subject[Turn].Detail)));
  return pairText(Subject, Path.Needs.front(), Never) +
         (Turns.empty() ? "" : " by way of " + llvm::join(Turns, ", "));
}

std::string requirementText(const Program &Subject, ComponentRef Which,
                            bool IsMet) {
  const Component &Own = Subject[Which];
  const char *Never = IsMet ? "" : "never ";
  switch (Which.Kind) {
  case Function:
    return fmt::format("'{}' is {}called", printable(Own.Function), Never);
  case Branch:
    // An imported one has no code.
    return Own.Text.empty() ? fmt::format("this branch is {}taken", Never)
                            : branchText(Own, Never);
  case Definition:
    return Own.Detail == OwnValue
               ? fmt::format("this decision is {}made", Never)
               : fmt::format("{} {}reaches a use", valueText(Own), Never);
  case CUse:
  case PUse:
    return pairText(Subject, Which, Never);
  case DuPath:
    return pathText(Subject, Own, Never);
  default:
    return fmt::format("this {} is {}executed", name(Which.Kind).str(), Never);
  }
}

/// The branch that a branch, a p-use or its path ends with, or null.
static const Component *outcomeOf(const Program &Subject, ComponentRef Which) {
  const ComponentRef Own = Subject.pairOrSelf(Which);
  if (Own.Kind == Branch)
    return &Subject[Own];
  const std::optional<unsigned> Taken = Subject[Own].needed(Branch);
  return Taken && Own.Kind == PUse ? &Subject[{Branch, *Taken}] : nullptr;
}

std::string codeText(const Program &Subject, ComponentRef Which) {
  const auto Code = [](const Component &C) {
    return isOnEntry(C) ? "the entry"
                        : "'" + clipped(C.Text, ConditionWidth) + "'";
  };
  const auto Value = [&](const Component &Defined) {
    return fmt::format("'{}' from {}", printable(Defined.Detail),
                       Code(Defined));
  };
  if (Which.Kind == Definition)
    return Value(Subject[Which]);
  const Component *Defined = sourceOf(Subject, Which);
  const Component *Taken = outcomeOf(Subject, Which);
  return (Defined ? Value(*Defined) + " to " : "") +
         Code(Subject[Subject.pairOrSelf(Which)]) +
         (Taken ? " " + printable(Taken->Detail) : "");
}

void printSource(llvm::raw_ostream &OS, const Program &Subject,
                 ComponentRef Which) {
  const auto Print = [&](const Location &Where) {
    OS << fmt::format("  {:>6} | {}\n", Where.Line,
                      clipped(sourceLine(Subject, Where), ScreenWidth - 11));
  };
  const Location &Use = Subject[Which].Where;
  if (const Component *Defined = sourceOf(Subject, Which);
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

std::string limitText(const Criterion &Wanted,
                      llvm::ArrayRef<std::string> Functions) {
  const bool IsOfPaths = Wanted.depth() == Depth::Paths;
  return fmt::format("{} are not measured where a function has over {}: {}",
                     IsOfPaths ? "du-paths" : "def-use pairs",
                     grouped(IsOfPaths ? MaxDuPaths : MaxPairs),
                     someOf(Functions, 5));
}

void warnOfLimit(const Criterion &Wanted,
                 llvm::ArrayRef<std::string> Functions) {
  if (!Functions.empty())
    warn(limitText(Wanted, Functions));
}

llvm::StringRef requirementStatus(ComponentRef Which, const Tally &Counts,
                                  const Infeasibles &Excluded) {
  if (Counts.covers(Which))
    return "covered";
  if (!Excluded.contains(Which))
    return "uncovered";
  return Excluded.markOn(Which) ? "infeasible" : "unreachable";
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
      Which.Kind == Definition ? &Own : sourceOf(Subject, Which);
  const Component *Taken = outcomeOf(Subject, Which);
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
