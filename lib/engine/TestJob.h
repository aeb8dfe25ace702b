// What each engine is given, and what it answers.

#ifndef FEP_ENGINE_TESTJOB_H
#define FEP_ENGINE_TESTJOB_H

#include "engine/MutantDependencies.h"
#include "engine/VariantMap.h"

namespace fep {

/// One test. An engine is also given the mutants to judge on it, sorted.
struct TestJob {
  Sandbox &Box;
  const Target &Program;
  const VariantMap &Variants;
  const Test &Input;
  const ReferenceRun &Reference;
  /// Engines add to it.
  MutantDependencies &Left;

  void noteExtraCall(unsigned Mutant, uint16_t Track) const {
    Left.ExtraCalls.emplace(Variants.homeOf(Mutant), Track);
  }
  /// False if they make no sense for a run of \p Entries.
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
  /// \p Run was one of all these \p Mutants.
  void noteReads(const Outcome &Run, llvm::ArrayRef<unsigned> Mutants) const {
    if (Run.Read)
      return Left.add(*Run.Read);
    for (const unsigned Mutant : Mutants)
      noteExtraCall(Mutant, Unwatched);
  }
};

struct Ruling {
  /// `Uninfected` where the mutant never parts from the original, and `NotRun`
  /// where the engine cannot be sure.
  Verdict Cell = Verdict::NotRun;
  Fallback Doubt = Fallback::CannotFork;
  /// It has timed out, and no budget would have been enough.
  bool IsEndless = false;
  /// A bad access to memory ended it, as one does that overflows the stack.
  bool IsBadAccess = false;
  /// An index of `Rulings::CaseResults`, if it parted and the test has cases.
  uint32_t CaseResults = 0;
};

struct Rulings {
  /// One for each mutant.
  std::vector<Ruling> Each;
  uint64_t Runs = 0;
  /// Each is the bytes of a `fep_case_results`.
  std::vector<std::string> CaseResults = {};
  /// The original no longer gives its recorded result, so none of this counts.
  bool OriginalVaries = false;
};

} // namespace fep

#endif
