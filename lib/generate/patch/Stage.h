// Plays takes on one test program, which was built twice: with mutants, and
// with sanitizers.

#ifndef FEP_GENERATE_PATCH_STAGE_H
#define FEP_GENERATE_PATCH_STAGE_H

#include "generate/patch/TestPrograms.h"
#include "generate/search/InputCheck.h"
#include "generate/search/SanitizedRuns.h"
#include "generate/search/Trials.h"

namespace fep {

/// What a take shows when each mutant gets a process of its own.
struct Showing {
  Take Own;
  /// The observations that both builds of the original agree on. There are none
  /// if the original is at fault.
  std::map<ObservationId, std::string> Values = {};
  /// For each mutant that is killed, the observations that tell it from the
  /// original.
  std::map<unsigned, std::vector<ObservationId>> Witnesses = {};

  void serialize(auto &Archive) { Archive(Own, Values, Witnesses); }
};

/// What all stages share.
struct Theatre {
  const Results &Stored;
  const Repertoire &All;
  /// The measured build's settings, and its workspace.
  Target Measured;
  WorkerSetup Workers;
  /// Where the compiler of that build found the project's files.
  std::string Sources;
  /// The workspace of the build with sanitizers.
  std::string PlainRoot;
};

/// Every mutant here is known by its index in the stored run, except in
/// `ground`.
class Stage final : public InputCheck {
public:
  /// Returns null if none of the program's scenarios runs soundly.
  static llvm::Expected<std::unique_ptr<Stage>> open(const Theatre &In,
                                                     TestProgram Program);

  const TestProgram &program() const { return Program; }
  const TrialGround &ground() const { return *Ground; }
  /// The original takes that run soundly.
  llvm::ArrayRef<Take> seeds() const { return Seeds; }
  /// Those of them that are short enough to vary, and their mean number of
  /// steps.
  llvm::ArrayRef<Take> quickSeeds() const { return QuickSeeds; }
  uint64_t usualSteps() const { return UsualSteps; }

  /// Those of \p Mutants that the program has, by their indices in `ground`.
  std::vector<unsigned> onGround(llvm::ArrayRef<unsigned> Mutants) const;
  /// The reverse of `onGround`.
  std::vector<unsigned> inStore(llvm::ArrayRef<unsigned> Mutants) const;

  llvm::Expected<std::string> faultOn(Sandbox &Box,
                                      const Input &Given) const override;
  /// Removes the takes that leak or crash.
  llvm::Error sift(Sandbox &Box, std::vector<Input> &Inputs) const override;

  /// A bit for each of \p Takes, set if the original leaks or crashes on it.
  llvm::Expected<llvm::BitVector> failing(Sandbox &Box,
                                          llvm::ArrayRef<Take> Takes) const;
  /// For each of \p Takes, those of \p Mutants that it seems to kill.
  llvm::Expected<std::vector<std::vector<unsigned>>>
  seemingKills(Sandbox &Box, llvm::ArrayRef<Take> Takes,
               llvm::ArrayRef<unsigned> Mutants) const;
  llvm::Expected<Showing> show(Sandbox &Box, const Take &Own,
                               llvm::ArrayRef<unsigned> Mutants) const;

  /// Whether the program with sanitizers, as it is built now, passes its own
  /// tests and gets no report.
  llvm::Expected<bool> passes(Sandbox &Box) const;

private:
  Stage(const Theatre &In, TestProgram Given);

  llvm::Error chooseSeeds();
  llvm::Error surveySeeds();
  TrialGround patientGround() const;
  llvm::Expected<Outcome> runSanitized(Sandbox &Box, const Input &Given) const;
  llvm::Expected<SessionResult> runMeasured(Sandbox &Box, const Input &Given,
                                            llvm::ArrayRef<unsigned> OnGround,
                                            uint64_t Budget) const;

  const Theatre &In;
  const TestProgram Program;
  Target Measured;
  const SanitizedRuns Sanitized;
  std::vector<Take> Seeds, QuickSeeds;
  uint64_t UsualSteps = 0, LongestSteps = 0;
  Survey Surveyed;
  Assembly Whole;
  std::unique_ptr<VariantMap> Variants;
  std::unique_ptr<TrialGround> Ground;
  std::map<unsigned, unsigned> ToGround, ToStore;
};

} // namespace fep

#endif
