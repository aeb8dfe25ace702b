// Voas's PIE analysis (Chen, section 2.3). A statement's sensitivity is the
// chance PE that a test executes it, times max(0, PI - (1 - PP)). PI is the
// least infection among its mutants, and PP the least propagation among the
// variables that are perturbed after it.

#ifndef FEP_ANALYSIS_ADEQUACY_PIE_H
#define FEP_ANALYSIS_ADEQUACY_PIE_H

#include "analysis/adequacy/Estimate.h"

namespace fep {

/// One of the chances whose least PIE takes.
struct Chance {
  Fraction Value;
  /// The tests that it rests on.
  unsigned Tests = 0;
};

struct PerturbedVariable {
  /// Indices into the mutants of the run.
  std::vector<size_t> Perturbations;
  /// Over the tests that reach them, and so perturb it.
  Trials Cells = {};
  unsigned Tests = 0;

  std::optional<Fraction> propagation() const;
};

/// Gathers what became of a run's perturbations, a row at a time.
class Propagations {
public:
  /// \p Run has its perturbations. Only the tests \p Chosen count.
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
  /// Its FEP is max(0, PI - (1 - PP)), which, like any FEP, is for a test that
  /// executes the statement.
  Estimate Exposure;

  /// Zero where no test executes the statement.
  std::optional<double> sensitivity() const;
};

/// \p Statement has the counts of one that some of \p AllTests execute. With
/// \p IsSampled, a mutant that is not there may have less infection than any.
Pie estimatePie(Estimate Statement, size_t AllTests,
                llvm::ArrayRef<Chance> Infections,
                llvm::ArrayRef<Chance> Propagations, Fraction Confidence,
                bool IsSampled = false);

/// One for each of `Subject.statements()`. \p Subject has no perturbations.
std::vector<Pie> estimatePies(const Program &Subject, const Tally &Counts,
                              const Propagations &Perturbed,
                              const Estimator &With);

} // namespace fep

#endif
