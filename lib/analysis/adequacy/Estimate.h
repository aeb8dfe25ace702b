// Fault exposure potential: the chance that a test which executes a statement
// exposes a fault in it, estimated from its mutants (Chen, chapters 3 and 5).

#ifndef FEP_ANALYSIS_ADEQUACY_ESTIMATE_H
#define FEP_ANALYSIS_ADEQUACY_ESTIMATE_H

#include "analysis/adequacy/HitNumber.h"
#include "analysis/adequacy/Tally.h"

namespace fep {

enum class Method : uint8_t {
  /// Kills over all cells.
  Basic,
  /// The same, after the mutants that no test kills have been reduced to one,
  /// and so have those that every test kills.
  Collapsed,
  /// Infections over all cells, as if a test saw every change of state.
  Weak,
};

/// Worst first.
enum class Status : uint8_t {
  Uncovered,
  /// Executed, and none of its mutants is killed.
  Unobserved,
  /// Executed by fewer tests than its hit number.
  Short,
  Adequate,
  NoMutants,
  /// Some mutant is killed, and the run gives no FEP.
  Observed,
  /// None of its mutants was run.
  NotRun,
};
inline constexpr std::array AllStatuses = {
    Status::Uncovered, Status::Unobserved, Status::Short, Status::Adequate,
    Status::NoMutants, Status::Observed,   Status::NotRun};

llvm::StringRef name(Status S);

/// What the tests of a statement lack.
enum class Remedy : uint8_t {
  /// One that reaches a mutant and makes it change the state.
  Input,
  /// One that sees a state which a mutant has changed.
  Assertion,
};

/// `input` or `assertion`.
llvm::StringRef name(Remedy R);

/// What would kill a mutant that lives and is not equivalent, if that is known.
std::optional<Remedy> remedyFor(size_t Mutant, const Tally &Counts);

struct Estimator {
  Method How = Method::Basic;
  Fraction Confidence = DefaultConfidence;
  /// The thesis keeps them, so that FEP errs low.
  bool ExcludesEquivalents = false;
};

struct Estimate {
  size_t Mutants = 0;
  /// Those that no test which executes the statement kills.
  size_t Survivors = 0;
  /// Those of the survivors that are equivalent.
  size_t Equivalents = 0;
  /// The tests that execute the statement.
  unsigned Tests = 0;
  /// Both are missing where the statement has no cells.
  std::optional<Fraction> Fep;
  std::optional<uint64_t> HitNumber;
  Status State = Status::Uncovered;
  /// These mean something only where there is an FEP.
  Interval FepBounds = {};
  HitInterval HitBounds = {};
  /// Missing, like those below, where only kills are known.
  std::optional<Remedy> Lacks = {};
  /// Infections over cells, and kills over infections: the factors of basic
  /// FEP.
  std::optional<Fraction> Infection = {};
  std::optional<Fraction> Propagation = {};
  /// The mutants that are neither killed nor equivalent, by whether any test
  /// infects them.
  std::optional<size_t> Uninfected = {};
  std::optional<size_t> Unpropagated = {};

  /// Sets the FEP, with its bounds, hit numbers and status.
  void setFep(Fraction Value, Interval Bounds, Fraction Confidence);
};

/// What an interval rests on, besides the mutants' trials.
struct IntervalBasis {
  /// Without it, tests are taken to differ as much as they can.
  const CountsByTest *ByTest = nullptr;
  /// The share of the statement's mutants that have no trials.
  double Unsampled = 0;
};

/// Estimates one statement, which \p Tests tests execute.
Estimate estimate(llvm::ArrayRef<Trials> Mutants, unsigned Tests,
                  const Estimator &With, const IntervalBasis &On = {});

/// Whether a mutant was run, and \p With does not leave it out.
bool isCounted(size_t Mutant, const Tally &Counts, const Estimator &With);

/// For each statement.
std::vector<std::vector<size_t>> mutantsByOwner(const Program &Subject);

/// The same as `estimate`, with \p Found for each of \p Mutants, and with what
/// \p Counts knows of them.
Estimate estimateAmong(llvm::ArrayRef<size_t> Mutants,
                       llvm::ArrayRef<Trials> Found, unsigned Tests,
                       const Tally &Counts, const Estimator &With,
                       const CountsByTest *ByTest = nullptr);

/// One for each of `Subject.statements()`.
std::vector<Estimate> estimateStatements(const Program &Subject,
                                         const Tally &Counts,
                                         const Estimator &With = {});

} // namespace fep

#endif
