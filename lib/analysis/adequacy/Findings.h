// Chooses what a user should look at first: one finding for each statement with
// a living mutant, with the one survivor that stands for all of its mutants.

#ifndef FEP_ANALYSIS_ADEQUACY_FINDINGS_H
#define FEP_ANALYSIS_ADEQUACY_FINDINGS_H

#include "analysis/adequacy/Estimate.h"
#include "analysis/adequacy/Infeasibles.h"

namespace fep {

/// What is wrong with a statement's tests. Worst first.
enum class Weakness : uint8_t {
  Uncovered,
  /// They execute it, and kill none of its mutants.
  Unobserved,
  /// They kill some, and others survive.
  Survivors,
  /// None survives, but they are fewer than its hit number.
  Short,
};
inline constexpr std::array WeaknessNames = {"uncovered", "unobserved",
                                             "survivors", "short"};

llvm::StringRef name(Weakness W);

struct Finding {
  size_t Statement = 0;
  Weakness Is = Weakness::Uncovered;
  /// Its living mutants.
  size_t Living = 0;
  /// The survivor that best shows what the statement's tests lack.
  std::optional<size_t> Survivor = {};
  /// The statement's other survivors, equivalent ones left out.
  size_t Folded = 0;
  /// `None`, unless each of its living mutants has a kind.
  MutantKind Kind = MutantKind::None;

  /// Where the tests turn away from an uncovered statement: a branch of a
  /// decision that they make, or a function that they do not call.
  std::optional<ComponentRef> Gate = {};
  /// Uncovered statements behind one gate, or else in a row, are one gap. So
  /// are those whose survivor is one change to a macro. The first has the
  /// number of the others, and they follow it.
  size_t Followers = 0;
  bool Follows = false;
};

/// A bit for each mutant that a test could still kill: it was run, is neither
/// killed nor equivalent, and its statement is not infeasible.
llvm::BitVector livingMutants(const Program &Subject, const Tally &Counts,
                              const Infeasibles &Excluded);

/// One for each statement that has one of the \p Living mutants, and for each
/// of
/// \p Others, which has a bit for each statement or none at all. Worst first:
/// those with a kind come last; then by weakness, by FEP, and by how many
/// mutants the finding stands for.
std::vector<Finding> rankFindings(const Program &Subject, const Tally &Counts,
                                  llvm::ArrayRef<Estimate> Estimates,
                                  const llvm::BitVector &Living,
                                  const llvm::BitVector &Others = {});

/// Up to \p Room of \p Findings, in their order. The weaknesses take turns, so
/// that much uncovered code cannot hide the rest, and a line comes twice only
/// if there is room. Each gap comes once.
std::vector<Finding> shortList(llvm::ArrayRef<Finding> Findings,
                               const Program &Subject, size_t Room);

/// Equal for the mutants that make one change to a macro, in its several
/// expansions. Any other mutant has a key of its own.
std::string foldingKey(const Mutant &M);

} // namespace fep

#endif
