// Fault exposure potential: the chance that a test which executes a statement
// exposes a fault in it, estimated from its mutants (Chen, chapters 3 and 5).

#ifndef FEP_ANALYSIS_ADEQUACY_ESTIMATE_H
#define FEP_ANALYSIS_ADEQUACY_ESTIMATE_H

#include "analysis/adequacy/HitNumber.h"
#include "analysis/adequacy/Tally.h"

namespace fep {

enum class Method : uint8_t {
  /// FEP is the number of kills divided by the number of cells.
  Basic,
  /// Like `Basic`, but all the mutants that no test kills count as one. So do
  /// all the mutants that every test kills.
  Collapsed,
  /// FEP is the number of infections divided by the number of cells, as if a
  /// test saw every change of state.
  Weak,
  /// FEP is as for `Basic`. The hit number allows for the killed mutants'
  /// unequal chances, which their mean hides.
  Mixture,
};

/// `basic`, `collapsed`, `weak` or `mixture`.
llvm::StringRef name(Method How);
/// `Basic` for any other name.
Method methodNamed(llvm::StringRef Name);

/// How well a statement is tested, worst first.
enum class Status : uint8_t {
  Uncovered,
  /// The statement is executed, and none of its mutants is killed.
  Unobserved,
  /// The statement is executed by fewer tests than its hit number.
  Short,
  Adequate,
  NoMutants,
  /// Some mutant is killed, but that says nothing of FEP: the run stopped at
  /// first kills, or only generated tests kill.
  Observed,
  /// None of the statement's mutants was run.
  NotRun,
};
inline constexpr std::array AllStatuses = {
    Status::Uncovered, Status::Unobserved, Status::Short, Status::Adequate,
    Status::NoMutants, Status::Observed,   Status::NotRun};

llvm::StringRef name(Status S);

/// What the tests of a statement lack.
enum class Remedy : uint8_t {
  /// An input that reaches a mutant and makes it change the state.
  Input,
  /// An assertion that sees the state which a mutant has changed.
  Assertion,
};

/// `input` or `assertion`.
llvm::StringRef name(Remedy R);

/// What would kill a mutant that lives and is not equivalent, if that is known.
std::optional<Remedy> remedyFor(size_t Mutant, const Tally &Counts);

struct Estimator {
  Method How = Method::Basic;
  Fraction Confidence = DefaultConfidence;
  /// Leaves the equivalent mutants out. Chen's thesis keeps them, so that FEP
  /// errs low.
  bool ExcludesEquivalents = false;
};

struct Estimate {
  size_t Mutants = 0;
  /// How many mutants are killed by no test that executes the statement.
  size_t Survivors = 0;
  /// How many of the survivors are equivalent.
  size_t Equivalents = 0;
  /// How many tests execute the statement.
  unsigned Tests = 0;
  /// `Fep` and `HitNumber` are missing if the statement has no cells.
  std::optional<Fraction> Fep;
  std::optional<uint64_t> HitNumber;
  Status State = Status::Uncovered;
  /// Confidence intervals of the FEP and of the hit number. They mean something
  /// only if there is an FEP.
  Interval FepBounds = {};
  HitInterval HitBounds = {};
  /// What the statement's tests lack. This and the fields below are missing if
  /// the run knows only kills, and no infections.
  std::optional<Remedy> Lacks = {};
  /// The two factors of basic FEP: infections divided by cells, and kills
  /// divided by infections.
  std::optional<Fraction> Infection = {};
  std::optional<Fraction> Propagation = {};
  /// How many living mutants no test infects, and how many some test infects.
  std::optional<size_t> Uninfected = {};
  std::optional<size_t> Unpropagated = {};

  /// The least and the most FEP that a killed mutant has by itself.
  std::optional<Interval> Range = {};

  /// Sets the range from the mutants' own \p Chances, each measured on \p
  /// SampleSize tests. Under `Mixture`, also sets the hit numbers and the
  /// status.
  void setRange(llvm::ArrayRef<WeightedChance> Chances, double SampleSize,
                const Estimator &With);
  /// Sets the FEP, with its bounds, hit numbers and status.
  void setFep(Fraction Value, Interval Bounds, Fraction Confidence);
};

/// What an interval rests on, besides the mutants' trials.
struct IntervalBasis {
  /// Each test's counts. If this is null, the tests are assumed to differ as
  /// much as they can.
  const CountsByTest *ByTest = nullptr;
  /// The share of the statement's mutants that have no trials.
  double Unsampled = 0;
};

/// Estimates the FEP of one statement from the trials of its \p Mutants.
/// \p Tests is the number of tests that execute it.
Estimate estimate(llvm::ArrayRef<Trials> Mutants, unsigned Tests,
                  const Estimator &With, const IntervalBasis &On = {});

/// Whether a mutant counts in estimates: it was run, and \p With does not leave
/// it out.
bool isCounted(size_t Mutant, const Tally &Counts, const Estimator &With);

/// For each statement, the indices of its mutants.
std::vector<std::vector<size_t>> mutantsByOwner(const Program &Subject);

/// Like `estimate`, where \p Found has the trials of each of \p Mutants. Also
/// uses what \p Counts knows: which mutants are equivalent or were not run, and
/// which are infected.
Estimate estimateAmong(llvm::ArrayRef<size_t> Mutants,
                       llvm::ArrayRef<Trials> Found, unsigned Tests,
                       const Tally &Counts, const Estimator &With,
                       const CountsByTest *ByTest = nullptr);

/// One estimate for each of `Subject.statements()`.
std::vector<Estimate> estimateStatements(const Program &Subject,
                                         const Tally &Counts,
                                         const Estimator &With = {});

} // namespace fep

#endif
