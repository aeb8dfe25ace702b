#include "results/Prerequisites.h"

#include "analysis/suite/Goals.h"
#include "model/Imports.h"
#include "results/Lookup.h"
#include "support/Error.h"
#include "support/Text.h"
#include <fmt/core.h>
#include <set>

namespace fep {

llvm::Error requireMutants(const Results &Run) {
  if (!Run.hasOnlyHistories())
    return llvm::Error::success();
  if (Run.isImported())
    return badInput("these results were imported without mutants",
                    {"repeat 'fep import' with --kills and --replace"});
  return badInput("these results are from 'fep record', and have no mutants",
                  {"make them with 'fep run'"});
}

static llvm::Error notImported(const Criterion &Wanted) {
  return badInput(
      fmt::format("these results were imported without the coverage for {}",
                  Wanted.Name.str()),
      {"repeat 'fep import' with --replace, and --coverage, --lcov or "
       "--mutants"});
}

llvm::Error requireCoverage(const Results &Run, const Criterion &Wanted) {
  return hasOnlyMatrices(Run) && Run.Subject.components(Wanted.Kinds).empty()
             ? notImported(Wanted)
             : requireRecorded(Run, Wanted);
}

llvm::Error requireRecorded(const Results &Run, const Criterion &Wanted) {
  if (Run.Subject.records(Wanted.Kinds.front()))
    return llvm::Error::success();
  if (hasOnlyMatrices(Run))
    return notImported(Wanted);
  return badInput(
      fmt::format("these results have no histories for {}", Wanted.Name.str()),
      {Wanted.depth() <= Run.Subject.Recorded
           ? "repeat 'fep record' or 'fep run' with this release"
       : Run.From.isOfDiff()
           ? "repeat 'fep run' without --diff"
           : "repeat 'fep record' or 'fep run', with no --criterion or "
             "FEP_CRITERION"});
}

llvm::Error requireExposure(const Results &Run, llvm::StringRef Option) {
  if (llvm::Error E = requireMutants(Run))
    return E;
  if (std::ranges::none_of(
          Run.Subject.Mutants,
          [](const Mutant &M) { return M.Owner.has_value(); }) &&
      Run.isImported())
    return badInput(
        fmt::format("{} needs the mutants' statements, which were not imported",
                    Option.str()),
        {"repeat 'fep import' with --mutants and --replace"});
  if (!Run.From.StopsAtFirstKill)
    return llvm::Error::success();
  return badInput(
      fmt::format("results from --first-kill would bias the FEP that {} needs",
                  Option.str()),
      {"repeat 'fep run' without it"});
}

llvm::Error requireGoals(std::vector<std::string> &Wanted, const Results &Run) {
  std::set<std::vector<std::string>> Named;
  for (std::string &Name : Wanted)
    if (const Criterion *C = criterionNamed(Name)) {
      if (llvm::Error E = requireCoverage(Run, *C))
        return E;
      if (const auto [Left, IsNew] = Named.insert(notMeasured(Run.Subject, *C));
          IsNew)
        warnOfLimit(*C, *Left);
      Name = C->Name;
    }
  if (llvm::is_contained(Wanted, FaultGoal) && Run.Faults.empty())
    return badInput("these results have no faults",
                    {"add them with 'fep faults DIR'"});
  const bool IsWeak = llvm::is_contained(Wanted, WeakGoal);
  if (IsWeak && hasOnlyMatrices(Run))
    return badInput("imported matrices do not tell which tests infect a mutant",
                    {"give --criterion mutation"});
  return IsWeak || llvm::is_contained(Wanted, MutationGoal)
             ? requireMutants(Run)
             : llvm::Error::success();
}

std::vector<std::string> notMeasured(const Program &Subject,
                                     const Criterion &Wanted,
                                     llvm::ArrayRef<ComponentRef> Within) {
  std::vector<std::string> Names;
  if (isOfMcdc(Wanted.Kinds.front())) {
    for (const ComponentRef Whole : inFunctions(
             Subject.components(ComponentKind::WholeDecision), Subject, Within))
      if (const std::string &Lack = Subject[Whole].Detail;
          Wanted.IsUniqueCause ? !Lack.empty() : Lack == LacksConditions)
        Names.push_back(Subject[Whole].Id);
    return Names;
  }
  for (const FlowGraph &G : Subject.Graphs)
    if (const ComponentRef Function = {ComponentKind::Function, G.Function};
        G.Measured < Wanted.depth() &&
        (Within.empty() || llvm::is_contained(Within, Function)))
      Names.push_back(Subject[Function].Function);
  return Names;
}

std::string limitText(const Criterion &Wanted,
                      llvm::ArrayRef<std::string> Functions) {
  if (isOfMcdc(Wanted.Kinds.front()))
    return fmt::format("{} is not measured where a decision has over {} "
                       "conditions{}, or one that fep cannot probe: {}",
                       Wanted.Name.str(), MaxConditions,
                       Wanted.IsUniqueCause
                           ? ", over " + grouped(MaxEvaluations) +
                                 " evaluations"
                           : "",
                       someOf(Functions, 5));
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

} // namespace fep
