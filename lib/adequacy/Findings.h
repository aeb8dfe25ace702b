// Chooses what a user should look at first: one finding for each weak
// statement, with the one survivor that stands for all of its mutants.

#ifndef FEP_ADEQUACY_FINDINGS_H
#define FEP_ADEQUACY_FINDINGS_H

#include "adequacy/Estimate.h"
#include "adequacy/Infeasibles.h"

namespace fep {

/// A statement that is uncovered, unobserved or short.
struct Finding {
  size_t Statement = 0;
  /// The survivor that best shows what the statement's tests lack.
  std::optional<size_t> Survivor = {};
  /// The statement's other survivors, equivalent ones left out.
  size_t Folded = 0;

  /// Where the tests turn away from an uncovered statement: a branch of a
  /// decision that they make, or a function that they do not call.
  std::optional<ComponentRef> Gate = {};
  /// Uncovered statements behind one gate, or else in a row, are one gap. Its
  /// first has the number of the others, and they follow it.
  size_t Followers = 0;
  bool Follows = false;
};

/// Worst first: by status; then the gaps and statements with the most mutants,
/// except that short ones go by whether any mutant survives and by how little
/// they have of their hit number. Where no test could do better there is no
/// finding: the statement is infeasible, or has only equivalent mutants. Nor is
/// there, if it \p NeedsMutant, where no mutant is left alive.
std::vector<Finding> rankFindings(const Program &Subject, const Tally &Counts,
                                  llvm::ArrayRef<Estimate> Estimates,
                                  const Infeasibles &Excluded = {},
                                  bool NeedsMutant = false);

/// Up to \p Room of \p Findings, in their order. The statuses take turns, so
/// that much uncovered code cannot hide the rest, and a line comes twice only
/// if there is room. Each gap comes once.
std::vector<Finding> shortList(llvm::ArrayRef<Finding> Findings,
                               const Program &Subject,
                               llvm::ArrayRef<Estimate> Estimates, size_t Room);

} // namespace fep

#endif
