#include "report/text/Unfinished.h"

#include "report/text/Diagnostics.h"
#include "report/text/GateReport.h"
#include "results/ScoredRun.h"
#include "results/Wording.h"
#include "support/Progress.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

Interval percentInterval(const Score &Sample) {
  const Interval Shares =
      intervalOfRate(Sample.percent().value_or(0) / 100,
                     static_cast<double>(Sample.Total - Sample.Excluded));
  return {100 * Shares.Low, 100 * Shares.High};
}

std::string intervalText(const Score &Sample) {
  const auto [Low, High] = percentInterval(Sample);
  return percentText(Low) + " to " + percentText(High);
}

std::vector<std::string> testsPutLast(const Results &Run) {
  std::vector<std::string> Names;
  for (const auto &[T, Past] : llvm::zip_equal(Run.Tests, Run.Histories))
    if (Past.SetAside == PutLast)
      Names.push_back(T.Name);
  return Names;
}

std::vector<std::string> unfinishedLines(const Results &Run,
                                         const Tally &Counts) {
  if (!Run.isCutShort())
    return {};
  const char *Why =
      Run.From.WasInterrupted ? "the run was interrupted" : "the budget ended";
  const size_t Left = Counts.count(Fate::NotRun);
  std::vector<std::string> Lines;
  if (Left > 0)
    Lines.push_back(fmt::format("Incomplete: {} with {} not run; the same "
                                "command goes on from here",
                                Why, counted(Left, "mutant")));
  else if (!Run.From.StopsAtFirstKill)
    Lines.push_back(fmt::format("Incomplete: the score is exact, but {} before "
                                "FEP was; the same command goes on",
                                Why));
  if (const Score Sample = Counts.leastScore(); Left > 0 && Sample.percent())
    Lines.push_back(fmt::format(
        "The sample is fair: all mutants would score {}{} (95% interval)",
        Counts.awaitsTests() ? "at least " : "", intervalText(Sample)));
  if (const std::vector<std::string> Slow = testsPutLast(Run); !Slow.empty()) {
    Lines.push_back(fmt::format("{} put last, as too slow for this budget: {}",
                                counted(Slow.size(), "test"), someOf(Slow, 6)));
    Lines.emplace_back("No mutant is a survivor until it has met every test; "
                       "give a larger --budget, or --skip-tests");
  }
  return Lines;
}

void InterimPrinter::operator()(bool HasEveryFate, double SecondsLeft) {
  constexpr size_t Room = 3;
  // The intervals grow, so that hours of work still fit in a page of log.
  if (HasShownScore || (Clock::now() < Next && !HasEveryFate))
    return;
  Next = after(Clock::now(), secondsSince(Start) / 4);
  const std::optional<ScoredRun> Data = llvm::expectedToOptional(
      ScoredRun::of(StoreReader::open(pendingFile(Store)), Store));
  if (!Data || !Data->Counts.leastScore().percent())
    return;
  const Score Sample = Data->Counts.leastScore();
  const std::string Percent = (Data->Counts.awaitsTests() ? "at least " : "") +
                              percentText(Sample.percent().value_or(0));
  llvm::raw_ostream &OS = llvm::errs();
  HasShownScore = HasEveryFate;
  if (HasEveryFate)
    OS << fmt::format("Mutation score {}; about {} more for FEP, and Ctrl-C "
                      "keeps what is known\n",
                      Percent, formatDuration(SecondsLeft));
  else
    OS << fmt::format("So far: score {} ({}) on {} of {}; about {} to an exact "
                      "score\n",
                      Percent, intervalText(Sample), grouped(Sample.Total),
                      counted(Data->subject().Mutants.size(), "mutant"),
                      formatDuration(SecondsLeft));
  const ReportData From = Data->reported(Version);
  if (From.Findings.empty() || std::exchange(HasShownFindings, true))
    return;
  OS << "First findings:\n";
  printFindingsBriefly(OS, shortList(From.Findings, From.Subject, Room), From);
}

ExitCode concludeOutOfTime(const std::string &Step, const Gates &Wanted,
                           Format As) {
  if (As == Format::Text) {
    printHeading(llvm::outs(), "No score yet: the budget ended during " + Step);
    llvm::outs() << "  Repeat the command, or give a larger --budget; a "
                    "project's build and first runs go on from here\n";
  } else {
    Record Fields = {
        {"score", Value()}, {"complete", false}, {"ended_during", Step}};
    if (Wanted.settings().isAnySet())
      Fields.push_back({"settled", false});
    printRecord(llvm::outs(), As, Fields);
  }
  return sayNoResults(Wanted);
}

} // namespace fep
