// The interface that the three engines share: each takes a `TestJob` and some
// mutants, and answers with `Rulings`.

#ifndef FEP_ENGINE_TESTJOB_H
#define FEP_ENGINE_TESTJOB_H

#include "engine/MutantDependencies.h"
#include "engine/VariantMap.h"

namespace fep {

/// The test that an engine is to run. With it, an engine is given the sorted
/// mutants to judge.
struct TestJob {
  Sandbox &Box;
  const Target &Program;
  const VariantMap &Variants;
  const Test &Input;
  const ReferenceRun &Reference;
  /// The engine adds the mutants' extra calls and reads to this.
  MutantDependencies &Dependencies;

  TestJob with(const Target &Other) const {
    return {Box, Other, Variants, Input, Reference, Dependencies};
  }
  void noteExtraCall(unsigned Mutant, uint16_t Track) const {
    Dependencies.ExtraCalls.emplace(Variants.homeOf(Mutant), Track);
  }
  /// Notes the extra calls that a run of \p Entries reported. Returns false if
  /// the report is damaged: if it names another variant, or no valid track.
  bool noteExtraCalls(llvm::ArrayRef<fep_extra_call> ExtraCalls,
                      llvm::ArrayRef<uint32_t> Entries) const {
    for (const auto [Variant, Track] : ExtraCalls) {
      const std::optional<unsigned> Mutant =
          Variants.mutantAmong(Entries, Variant);
      if (!Mutant || Track >= FEP_TRACKS)
        return false;
      noteExtraCall(*Mutant, Track);
    }
    return true;
  }
  /// Notes the files that \p Run read, where \p Run was shared by \p Mutants.
  /// If the reads are not known, marks the mutants as `Unwatched`.
  void noteReads(const Outcome &Run, llvm::ArrayRef<unsigned> Mutants) const {
    if (Run.Read)
      return Dependencies.add(*Run.Read);
    for (const unsigned Mutant : Mutants)
      noteExtraCall(Mutant, Unwatched);
  }
};

/// One engine's answer for one mutant.
struct Ruling {
  /// `Uninfected` where the mutant never parts from the original, and `NotRun`
  /// where the engine cannot be sure.
  Verdict Cell = Verdict::NotRun;
  /// With `NotRun`, why the engine cannot be sure.
  Fallback Doubt = Fallback::CannotFork;
  /// The mutant timed out, and is proven never to end.
  bool IsEndless = false;
  /// No deadline of the test's own can have caused the ending: it was a bad
  /// access to memory, as a stack overflow is, or the run never asked the time.
  bool IsTimeless = false;
  /// The clock stopped the mutant while it had steps left.
  bool IsStalled = false;
  /// An index into `Rulings::CaseResults`. It is valid if the mutant parted
  /// from the original and the test has cases.
  uint32_t CaseResults = 0;
  /// The verdict rests on forecasts, and the mutant never really ran.
  bool IsForecast = false;
};

struct Rulings {
  /// One for each mutant.
  std::vector<Ruling> Each;
  uint64_t Runs = 0;
  /// Each is the bytes of a `fep_case_results`.
  std::vector<std::string> CaseResults = {};
  /// The original no longer gives its recorded result, so these rulings do not
  /// count.
  bool OriginalVaries = false;
  /// The runs that the snapshot engine made for forecasts.
  uint64_t ForecastRuns = 0;
};

} // namespace fep

#endif
