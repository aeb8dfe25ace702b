#include "report/Advice.h"

#include "report/Diff.h"
#include "report/Requirements.h"
#include "report/Text.h"
#include "report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// A case is easier to extend than a whole program, and a short test than a
/// long one.
static llvm::Expected<std::vector<std::optional<size_t>>>
nearestTests(llvm::ArrayRef<Finding> Findings, const Reported &From) {
  std::vector<std::optional<size_t>> Nearest(Findings.size());
  if (llvm::none_of(Findings, [](const Finding &F) { return F.Survivor; }))
    return Nearest;
  const llvm::BitVector IsWhole = From.Run.wholePrograms();
  const auto Effort = [&](size_t Test) {
    return std::tuple(IsWhole[Test], From.Run.Histories[Test].Steps, Test);
  };
  if (llvm::Error E = From.Store.forEachRow([&](size_t Test,
                                                llvm::ArrayRef<Verdict> Row) {
        for (const auto &[Found, Best] : llvm::zip_equal(Findings, Nearest))
          if (Found.Survivor &&
              Row[*Found.Survivor] == From.Counts.furthest(*Found.Survivor) &&
              (!Best || Effort(Test) < Effort(*Best)))
            Best = Test;
      }))
    return E;
  return Nearest;
}

static std::string reachingAction(const Finding &Found, const Reported &From) {
  if (!Found.Gate)
    return "add a test that reaches it";
  if (Found.Gate->Kind == ComponentKind::Function)
    return fmt::format("add a test that reaches it, by calling '{}'",
                       printable(From.Subject[*Found.Gate].Function));
  return "add a test that reaches it, where " +
         requirementText(From.Subject, *Found.Gate, /*IsMet=*/true);
}

static std::string killingAction(size_t Survivor, const Reported &From) {
  if (!From.Counts.knowsInfections())
    return "add a test that kills this mutant";
  switch (From.Counts.furthest(Survivor)) {
  case Verdict::Bypassed:
    return "add an input that reaches this part of the statement";
  case Verdict::Uninfected:
    return "add an input on which this change makes a difference";
  default:
    // All of a pool test's output is compared already.
    return From.Run.From.Pool.empty()
               ? "add an assertion on the result, or an input that lets it show"
               : "add an input on which this change reaches the output";
  }
}

static std::string evidenceOf(size_t Survivor, size_t Folded,
                              std::optional<size_t> NearestTest,
                              const Reported &From) {
  std::string Text = "mutant " + printable(From.Subject.Mutants[Survivor].Id);
  const bool TakesEffect = From.Counts.knowsInfections() &&
                           isInfected(From.Counts.furthest(Survivor));
  Text += TakesEffect ? " takes effect unseen" : " survives";
  if (NearestTest)
    Text += (TakesEffect ? " in " : " ") +
            printable(From.Run.Tests[*NearestTest].Name);
  if (Folded > 0)
    Text += fmt::format("; {} here", counted(Folded, "more survivor"));
  return Text;
}

static void showChange(Advice &Given, const SourceFile &File, const Mutant &M) {
  const ChangedLines Change = changedLines(File.Text, M.Edits);
  Given.Line = Change.First;
  size_t Indent = llvm::StringRef::npos;
  for (const llvm::StringRef Line :
       llvm::concat<const std::string>(Change.Before, Change.After))
    Indent = std::min(Indent, Line.find_first_not_of(" \t\r\n"));
  const auto Shown = [&](llvm::StringRef Line) {
    return printable(Line.substr(Indent).rtrim());
  };
  llvm::append_range(Given.Before, llvm::map_range(Change.Before, Shown));
  llvm::append_range(Given.After, llvm::map_range(Change.After, Shown));
  // What stands for a deleted statement says nothing.
  if (Given.After.size() == 1 &&
      llvm::StringRef(Given.After.front()).trim() == ";")
    Given.After.clear();
}

Advice adviceOn(const Finding &Found, const Reported &From,
                std::optional<size_t> NearestTest) {
  const Component &Statement = From.Subject.statements()[Found.Statement];
  const Estimate &E = From.Estimates[Found.Statement];
  Advice Given = {statusReason(E), "", "", Statement.Where};
  Given.NearestTest = NearestTest;
  if (Found.Survivor) {
    const Mutant &M = From.Subject.Mutants[*Found.Survivor];
    Given.Action = killingAction(*Found.Survivor, From);
    Given.Evidence =
        evidenceOf(*Found.Survivor, Found.Folded, NearestTest, From);
    if (const SourceFile *File = From.Subject.file(M.Where.File)) {
      Given.Where = M.Where;
      showChange(Given, *File, M);
    }
  } else if (E.State == Status::Uncovered) {
    Given.Action = reachingAction(Found, From);
    if (Found.Followers > 0)
      Given.Problem += ", nor " + counted(Found.Followers, "more statement");
    if (Found.Gate)
      Given.Where = From.Subject[*Found.Gate].Where;
  } else {
    const uint64_t Wanted =
        std::max<uint64_t>(E.HitNumber.value_or(1), E.Tests + 1);
    Given.Action = fmt::format("add {} of it, with other inputs",
                               counted(Wanted - E.Tests, "more test"));
  }
  if (const llvm::StringRef Code = sourceLine(From.Subject, Statement.Where);
      Given.Before.empty() && !Code.empty()) {
    Given.Before = {printable(Code)};
    Given.Line = Statement.Where.Line;
  }
  return Given;
}

llvm::Expected<std::vector<Advice>> adviceOn(llvm::ArrayRef<Finding> Findings,
                                             const Reported &From) {
  auto Nearest = nearestTests(Findings, From);
  if (!Nearest)
    return Nearest.takeError();
  std::vector<Advice> All;
  for (const auto &[Found, Test] : llvm::zip_equal(Findings, *Nearest))
    All.push_back(adviceOn(Found, From, Test));
  return All;
}

std::string sentence(std::string Phrase) {
  Phrase.front() = llvm::toUpper(Phrase.front());
  return Phrase + '.';
}

} // namespace fep
