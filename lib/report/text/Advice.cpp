#include "report/text/Advice.h"

#include "report/text/Diff.h"
#include "report/text/Requirements.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// For each finding, the test that comes nearest to killing its survivor. Among
/// equals, a case is easier to extend than a whole program, and a short test
/// than a long one.
static llvm::Expected<std::vector<std::optional<size_t>>>
nearestTests(llvm::ArrayRef<Finding> Findings, const ReportData &From) {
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

/// A generated test that kills some mutant of \p Statement, or null.
static const Suggestion *suggestionAt(size_t Statement,
                                      const ReportData &From) {
  if (From.Run.Suggestions.empty())
    return nullptr;
  const std::vector<Mutant> &Mutants = From.Subject.Mutants;
  const Location &Start = From.Subject.statements()[Statement].Where;
  for (auto Each = std::ranges::lower_bound(Mutants, Start, {}, &Mutant::Where);
       Each != Mutants.end() && Each->Where.Line == Start.Line; ++Each)
    if (const Suggestion *Found =
            From.Run.suggestionFor(Each - Mutants.begin());
        Found && Each->Owner == Statement)
      return Found;
  return nullptr;
}

static std::string reachingAction(const Finding &Found,
                                  const ReportData &From) {
  if (const Suggestion *Killer = suggestionAt(Found.Statement, From))
    return fmt::format("add this test from {}, which reaches it: {}",
                       printable(Killer->Pool), printable(Killer->Line));
  if (!Found.Barrier)
    return "add a test that reaches it";
  if (Found.Barrier->Kind == ComponentKind::Function)
    return fmt::format("add a test that reaches it, by calling '{}'",
                       printable(From.Subject[*Found.Barrier].Function));
  return "add a test that reaches it, where " +
         requirementText(From.Subject, *Found.Barrier, /*IsMet=*/true);
}

static std::string killingAction(size_t Survivor, const ReportData &From) {
  if (const Suggestion *Found = From.Run.suggestionFor(Survivor))
    return suggestionText(*Found);
  const MutantKind Kind = From.Subject.Mutants[Survivor].Kind;
  // The run already tried sanitizers, so do not advise them.
  if (Kind == MutantKind::Memory && From.Run.SanitizerKills)
    return "no sanitizer reports it; add an input on which it leaks or "
           "overruns, or mark it";
  if (Kind != MutantKind::None)
    return kindAdvice(Kind).str();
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
                              const ReportData &From) {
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

static void showChange(Advice &Given, const SourceFile &File,
                       llvm::ArrayRef<TextEdit> Edits) {
  const ChangedLines Change = changedLines(File.Text, Edits);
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
  // A deleted statement becomes a lone `;`, which is not worth showing.
  if (Given.After.size() == 1 &&
      llvm::StringRef(Given.After.front()).trim() == ";")
    Given.After.clear();
}

/// In plain words: intervals and hit numbers are for `fep show`.
static std::string problemOf(const Finding &Found, const Estimate &E) {
  if (Found.Is == Weakness::Uncovered || Found.Is == Weakness::Short)
    return statusReason(E);
  const size_t Mutants = E.Mutants - E.Equivalents;
  // A filter or a baseline may have left the finding only some of them.
  const size_t Living = std::max(Found.Living, E.Survivors - E.Equivalents);
  if (E.State == Status::NotRun)
    return fmt::format("run by {}, yet {} {}; others are not run",
                       counted(E.Tests, "test"), counted(Living, "mutant"),
                       Living == 1 ? "survives" : "survive");
  return fmt::format("run by {}, yet {}", counted(E.Tests, "test"),
                     Mutants == 1 ? "its mutant survives"
                     : Living == Mutants
                         ? "all " + grouped(Mutants) + " mutants survive"
                         : fmt::format("{} of {} mutants {}", grouped(Living),
                                       grouped(Mutants),
                                       Living == 1 ? "survives" : "survive"));
}

Advice adviceOn(const Finding &Found, const ReportData &From,
                std::optional<size_t> NearestTest) {
  const Component &Statement = From.Subject.statements()[Found.Statement];
  const Estimate &E = From.Estimates[Found.Statement];
  Advice Given = {problemOf(Found, E), "", "", Statement.Where};
  Given.NearestTest = NearestTest;
  if (Found.Survivor && Found.Is != Weakness::Uncovered) {
    const Mutant &M = From.Subject.Mutants[*Found.Survivor];
    Given.Action = killingAction(*Found.Survivor, From);
    Given.Evidence =
        evidenceOf(*Found.Survivor, Found.Folded, NearestTest, From);
    const WrittenChange Change = M.shown();
    if (!Change.Macro.empty())
      Given.Action =
          "in the macro '" + printable(Change.Macro) + "': " + Given.Action;
    if (Found.Followers > 0)
      Given.Problem +=
          ", one of them also in " + counted(Found.Followers, "more expansion");
    if (const SourceFile *File = From.Subject.file(Change.Where.File)) {
      Given.Where = Change.Where;
      showChange(Given, *File, Change.Edits);
    }
  } else if (E.State == Status::Uncovered) {
    Given.Action = Found.Kind == MutantKind::AllocationFailure
                       ? kindAdvice(Found.Kind).str()
                       : reachingAction(Found, From);
    if (Found.Followers > 0)
      Given.Problem += ", nor " + counted(Found.Followers, "more statement");
    if (Found.Barrier)
      Given.Where = From.Subject[*Found.Barrier].Where;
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
                                             const ReportData &From) {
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
