#include "results/RequirementWording.h"

#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

using enum ComponentKind;

static constexpr size_t ConditionWidth = 40;

const Component *definitionOfUse(const Program &Subject, ComponentRef Which) {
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
  std::vector<std::string> Branches;
  for (const ComponentRef Taken : llvm::drop_begin(Path.Needs))
    Branches.push_back(fmt::format("{}:{} {}", Subject[Taken].Where.Line,
                                   Subject[Taken].Where.Column,
                                   printable(Subject[Taken].Detail)));
  return pairText(Subject, Path.Needs.front(), Never) +
         (Branches.empty() ? "" : " by way of " + llvm::join(Branches, ", "));
}

static std::string conditionText(const Program &Subject, const Component &Own,
                                 const char *Never) {
  const std::string Whole = clipped(Subject[Own.Needs.front()].Text,
                                    ConditionWidth),
                    Code = clipped(Own.Text, ConditionWidth);
  const std::string Value = llvm::StringRef(Own.Detail).split(' ').second.str();
  return Whole == Code ? fmt::format("'{}' is {}{}", Code, Never, Value)
                       : fmt::format("'{}' {}decides '{}' by being {}", Code,
                                     Never, Whole, Value);
}

static std::string evaluationText(const Program &Subject, const Component &Own,
                                  const char *Never) {
  std::vector<std::string> Values;
  for (const ComponentRef Needed : Own.Needs)
    if (Needed.Kind == Branch)
      Values.push_back(branchText(Subject[Needed], ""));
  return fmt::format("it {}happens that {}", Never,
                     llvm::join(Values, ", and "));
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
  case WholeDecision:
    return fmt::format("this decision is {}made", Never);
  case Condition:
    return conditionText(Subject, Own, Never);
  case Evaluation:
    return evaluationText(Subject, Own, Never);
  default:
    return fmt::format("this {} is {}executed", name(Which.Kind).str(), Never);
  }
}

const Component *branchAtEnd(const Program &Subject, ComponentRef Which) {
  const ComponentRef Own = Subject.pairOrSelf(Which);
  if (Own.Kind == Branch)
    return &Subject[Own];
  const std::optional<unsigned> Taken = Subject[Own].needed(Branch);
  return Taken && (Own.Kind == PUse || Own.Kind == Condition)
             ? &Subject[{Branch, *Taken}]
             : nullptr;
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
  if (Which.Kind == Evaluation)
    return Code(Subject[Which]) + " as " + printable(Subject[Which].Detail);
  const Component *Defined = definitionOfUse(Subject, Which);
  const Component *Taken = branchAtEnd(Subject, Which);
  return (Defined ? Value(*Defined) + " to " : "") +
         Code(Subject[Subject.pairOrSelf(Which)]) +
         (Taken ? " " + printable(Taken->Detail) : "");
}

} // namespace fep
