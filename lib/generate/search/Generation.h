// What `fep generate` is asked for, and what it finds.

#ifndef FEP_GENERATE_SEARCH_GENERATION_H
#define FEP_GENERATE_SEARCH_GENERATION_H

#include "analysis/adequacy/HitNumber.h"
#include "model/Choice.h"
#include "model/Criterion.h"
#include "model/Results.h"
#include "support/Clock.h"

namespace fep {

struct GenerateRequest {
  std::string Store, Output;
  /// If there are any, only these mutants are aimed at.
  std::vector<std::string> MutantIds;
  /// Only its `Places` count.
  Choice Within;
  std::optional<double> BudgetSeconds;
  /// The most inputs to try, or 0 for no limit.
  uint64_t MostCandidates = 0;
  /// If set, tests are added until each statement has its hit number at this
  /// confidence.
  std::optional<Fraction> HitConfidence;
  /// If set, the search aims at the gaps of this criterion, and at no mutant.
  const Criterion *Covers = nullptr;
  /// How many tests should cover each of its requirements.
  uint64_t Hits = 1;
  /// Mutants that tests kill are given to the prover too, which must fail on
  /// each. No input is tried.
  bool ChecksProver = false;
  /// No input is tried, and the living mutants go to the prover.
  bool OnlyProves = false;
  std::vector<std::string> LinkFlags;
  uint64_t Seed = 0;
  unsigned Jobs = 1;
  Clock::time_point Start = Clock::now();

  bool writesTests() const { return !ChecksProver && !OnlyProves; }
  std::optional<Clock::time_point> deadline() const {
    return BudgetSeconds ? std::optional(after(Start, *BudgetSeconds))
                         : std::nullopt;
  }
  /// A search that must repeat has as many jobs in a round on any machine.
  size_t jobsPerRound() const {
    constexpr size_t RepeatableJobs = 8;
    return MostCandidates ? RepeatableJobs : size_t{2} * Jobs;
  }
  /// Where `Generation::FaultsPatch` goes.
  std::string faultsOutput() const { return Output + ".faults"; }
};

struct GeneratedTest {
  /// Its line of the pool, with no comment. In a patch, its file and its case.
  std::string Line;
  /// The ids of the mutants that it kills, and that no test before it does.
  /// There are none if the test only serves hit numbers.
  std::vector<std::string> Kills;
  /// If this is not 0, the test is an old case with this many more assertions.
  size_t NewAssertions = 0;
  /// The ids of the requirements that it was made to cover.
  std::vector<std::string> Covers = {};
};

struct EditedFile {
  SourceFile Original;
  std::vector<TextEdit> Edits;
};

struct OriginalFault {
  /// Such as `heap-buffer-overflow at list.c:40`.
  std::string What;
  /// The test that shows it, as in `GeneratedTest`, and a shell command that
  /// runs or adds that test.
  std::string Line, Command;
};

struct Generation {
  /// How many living mutants, or gaps, were aimed at.
  size_t Targets = 0;
  uint64_t Candidates = 0;
  std::vector<GeneratedTest> Tests = {};
  /// By the ids of the mutants.
  std::map<std::string, Proof> Proofs = {};
  std::vector<OriginalFault> Faults = {};
  /// With hit numbers or hits: how many statements or requirements are still
  /// short of theirs.
  std::optional<size_t> ShortStatements = {};
  /// The run's pool, to which the tests can be appended.
  std::string OldPool = {};

  /// For a project: the new tests, and the cases that show the faults.
  std::optional<std::vector<EditedFile>> Patch = {};
  std::vector<EditedFile> FaultsPatch = {};

  size_t gapsClosed() const {
    size_t Count = 0;
    for (const GeneratedTest &Each : Tests)
      Count += Each.Covers.size();
    return Count;
  }
  size_t kills() const {
    size_t Count = 0;
    for (const GeneratedTest &Each : Tests)
      Count += Each.Kills.size();
    return Count;
  }
};

} // namespace fep

#endif
