// The steps of `fep generate`: search for inputs that kill a run's living
// mutants, prove what resists equivalent, and write the new tests as a pool.
// docs/generating.md describes them for users.

#ifndef FEP_GENERATE_GENERATE_H
#define FEP_GENERATE_GENERATE_H

#include "analysis/adequacy/HitNumber.h"
#include "model/Choice.h"
#include "model/Results.h"
#include "support/Clock.h"

namespace fep {

inline constexpr double DefaultGenerateSeconds = 60;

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
};

struct GeneratedTest {
  /// Its line of the pool, with no comment.
  std::string Line;
  /// The ids of the mutants that it kills, and that no test before it does.
  /// There are none if the test only serves hit numbers.
  std::vector<std::string> Kills;
};

struct OriginalFault {
  /// Such as `heap-buffer-overflow at list.c:40`.
  std::string What;
  /// The line of a pool that shows it, and a shell command that does.
  std::string Line, Command;
};

struct Generation {
  /// How many living mutants were aimed at.
  size_t Targets = 0;
  uint64_t Candidates = 0;
  std::vector<GeneratedTest> Tests = {};
  /// By the ids of the mutants.
  std::map<std::string, Proof> Proofs = {};
  std::vector<OriginalFault> Faults = {};
  /// With hit numbers: how many statements are still short of theirs.
  std::optional<size_t> ShortStatements = {};
  /// The run's pool, to which the tests can be appended.
  std::string OldPool = {};

  size_t kills() const;
};

/// After Ctrl-C, this keeps what it has found and returns. Fails with
/// `OutOfTime` if the budget ends before the search begins.
llvm::Expected<Generation> generate(const GenerateRequest &Request);

} // namespace fep

#endif
