// Voas's PIE analysis, of propagation, infection and execution (Chen, section
// 2.3).
//
// A statement's sensitivity is PE * max(0, PI - (1 - PP)), where:
// - PE is the chance that a test executes the statement;
// - PI is the least chance of infection among its mutants;
// - PP is the least chance of propagation among the variables that are
//   perturbed after it.

#ifndef FEP_ANALYSIS_ADEQUACY_PIE_H
#define FEP_ANALYSIS_ADEQUACY_PIE_H

#include "analysis/adequacy/Estimate.h"

namespace fep {

/// One mutant's chance of infection, or one variable's chance of propagation.
struct Chance {
  Fraction Value;
  /// The number of tests that the chance was estimated from.
  unsigned Tests = 0;
};

struct PerturbedVariable {
  /// The perturbations of this variable, as indices into the run's mutants.
  std::vector<size_t> Perturbations;
  /// The cells of all those perturbations. `Tests` counts the tests that reach
  /// one, and so perturb the variable.
  Trials Cells = {};
  unsigned Tests = 0;

  std::optional<Fraction> propagation() const;
};

/// Gathers what became of a run's perturbations, a row at a time.
class Propagations {
public:
  /// \p Run must still have its perturbations among its mutants. Only the tests
  /// \p Chosen count.
  Propagations(const Results &Run, const llvm::BitVector &Chosen);

  void add(size_t Test, llvm::ArrayRef<Verdict> Row);
  llvm::ArrayRef<PerturbedVariable> after(size_t Statement) const {
    return Variables[Statement];
  }

private:
  const Results &Run;
  llvm::BitVector Chosen, IsWhole, InCases;
  std::vector<std::vector<PerturbedVariable>> Variables;
};

struct Pie {
  std::optional<Fraction> Execution, Infection, Propagation;
  /// An estimate whose FEP is max(0, PI - (1 - PP)). Like any FEP, that is the
  /// chance for a test that executes the statement.
  Estimate Exposure;

  /// PE times the FEP of `Exposure`. It is zero if no test executes the
  /// statement.
  std::optional<double> sensitivity() const;
};

/// The PIE estimate of one statement. \p Statement is its ordinary estimate,
/// from which the counts are kept, and \p AllTests is the number of all tests.
/// \p IsSampled says that some of its mutants are missing. One of those may
/// have less infection than any that is there, so the interval then starts at
/// 0.
Pie estimatePie(Estimate Statement, size_t AllTests,
                llvm::ArrayRef<Chance> Infections,
                llvm::ArrayRef<Chance> Propagations, Fraction Confidence,
                bool IsSampled = false);

/// One estimate for each of `Subject.statements()`. \p Subject must have had
/// its perturbations taken out.
std::vector<Pie> estimatePies(const Program &Subject, const Tally &Counts,
                              const Propagations &Perturbed,
                              const Estimator &With);

} // namespace fep

#endif
