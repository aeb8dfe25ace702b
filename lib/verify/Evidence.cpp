#include "verify/Evidence.h"

#include "llvm/ADT/STLExtras.h"

namespace fep {

using Sentences = std::vector<std::string>;

static llvm::Expected<Sentences> byTypes(StandAloneRunner &,
                                         llvm::ArrayRef<CellToRun> Trials) {
  Sentences Found;
  for (const CellToRun &Cell : Trials)
    Found.emplace_back(Cell.Change && Cell.Change->MistypesArgument &&
                               isReached(Cell.Stored)
                           ? MistypedArgument
                           : "");
  return Found;
}

/// What the sanitizers report for the original, by test.
static llvm::Expected<std::map<size_t, Findings>>
originalFindings(StandAloneRunner &Runs, llvm::ArrayRef<CellToRun> Trials,
                 Flavor Kind) {
  std::map<size_t, Findings> Known;
  std::vector<CellToRun> Originals;
  for (const CellToRun &Cell : Trials)
    if (Cell.Change && Known.try_emplace(Cell.TestIndex).second)
      Originals.push_back({nullptr, Cell.TestIndex});
  auto Seen = Runs.observe(Originals, Kind);
  if (!Seen)
    return Seen.takeError();
  for (const auto &[Cell, Run] : llvm::zip(Originals, *Seen))
    Known[Cell.TestIndex] = Run.Reports;
  return Known;
}

template <Flavor Kind>
static llvm::Expected<Sentences>
bySanitizers(StandAloneRunner &Runs, llvm::ArrayRef<CellToRun> Trials) {
  auto Known = originalFindings(Runs, Trials, Kind);
  if (!Known)
    return Known.takeError();
  auto Seen = Runs.observe(Trials, Kind);
  if (!Seen)
    return Seen.takeError();
  Sentences Found;
  for (const auto &[Cell, Run] : llvm::zip(Trials, *Seen))
    Found.push_back(newFinding(
        Run.Reports, Cell.Change ? Known->at(Cell.TestIndex) : Findings()));
  return Found;
}

static bool disagree(const Observation &A, const Observation &B) {
  if (A.Result == Verdict::NotRun || B.Result == Verdict::NotRun)
    return false;
  // How far a stopped run got is a matter of timing.
  return A.Digest && B.Digest ? A.Digest != B.Digest : A.Result != B.Result;
}

static llvm::Expected<Sentences>
byOptimization(StandAloneRunner &Runs, llvm::ArrayRef<CellToRun> Trials) {
  auto Plain = Runs.observe(Trials, Flavor::Unoptimized);
  if (!Plain)
    return Plain.takeError();
  auto Optimized = Runs.observe(Trials, Flavor::Optimized);
  if (!Optimized)
    return Optimized.takeError();
  Sentences Found;
  for (const auto &[A, B] : llvm::zip(*Plain, *Optimized))
    Found.emplace_back(disagree(A, B) ? BuildsDisagree : "");
  return Found;
}

llvm::Expected<Sentences> findEvidence(StandAloneRunner &Runs,
                                       llvm::ArrayRef<CellToRun> Trials) {
  Sentences Evidence(Trials.size());
  for (const auto Seek : {byTypes, &bySanitizers<Flavor::Sanitized>,
                          byOptimization, &bySanitizers<Flavor::RaceChecked>}) {
    std::vector<CellToRun> Open;
    std::vector<std::string *> Answers;
    for (auto [Cell, Sentence] : llvm::zip(Trials, Evidence))
      if (Sentence.empty()) {
        Open.push_back(Cell);
        Answers.push_back(&Sentence);
      }
    llvm::Expected<Sentences> Found = Seek(Runs, Open);
    if (!Found)
      return Found.takeError();
    for (const auto &[Answer, Sentence] : llvm::zip(Answers, *Found))
      *Answer = Sentence;
  }
  return Evidence;
}

} // namespace fep
