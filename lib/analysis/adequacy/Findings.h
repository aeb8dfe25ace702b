// Chooses what a user should look at first. There is one finding for each
// statement with a living mutant. One survivor stands for all of the
// statement's mutants.

#ifndef FEP_ANALYSIS_ADEQUACY_FINDINGS_H
#define FEP_ANALYSIS_ADEQUACY_FINDINGS_H

#include "analysis/adequacy/Estimate.h"
#include "analysis/adequacy/Infeasibles.h"

namespace fep {

/// What is wrong with a statement's tests. Worst first.
enum class Weakness : uint8_t {
  Uncovered,
  /// Tests execute the statement, and kill none of its mutants.
  Unobserved,
  /// Tests kill some of its mutants, and others survive.
  Survivors,
  /// No mutant survives, but the statement has fewer tests than its hit number.
  Short,
};
inline constexpr std::array WeaknessNames = {"uncovered", "unobserved",
                                             "survivors", "short"};

llvm::StringRef name(Weakness W);

struct Finding {
  size_t Statement = 0;
  Weakness Is = Weakness::Uncovered;
  /// The number of the statement's living mutants.
  size_t Living = 0;
  /// The survivor that best shows what the statement's tests lack.
  std::optional<size_t> Survivor = {};
  /// The number of the statement's other survivors, not counting equivalent
  /// ones.
  size_t Folded = 0;
  /// The kind of the mutant that stands for the finding. It is `None` unless
  /// each of the living mutants has a kind.
  MutantKind Kind = MutantKind::None;

  /// For an uncovered statement, where the tests turn away from it. That is an
  /// untaken branch of a decision that they do reach, or a function that they
  /// do not call.
  std::optional<ComponentRef> Barrier = {};
  /// Some findings together form one *gap*: uncovered statements behind one
  /// barrier, or else next to each other; and statements whose survivors are
  /// the same change to a macro. The first finding of a gap has the number of
  /// the others in `Followers`. The others have `Follows` set.
  size_t Followers = 0;
  bool Follows = false;
};

/// A bit for each mutant, set if a test could still kill it: it was run, it is
/// neither killed nor equivalent, and its statement is not infeasible.
llvm::BitVector livingMutants(const Program &Subject, const Tally &Counts,
                              const Infeasibles &Excluded);

/// Returns a finding for each statement that has one of the \p Living mutants,
/// and for each statement that is set in \p Others. \p Others may be empty.
///
/// The worst come first. Findings with a kind come last. Otherwise the order is
/// by weakness, then by FEP, and then by how many mutants a finding stands for.
std::vector<Finding> rankFindings(const Program &Subject, const Tally &Counts,
                                  llvm::ArrayRef<Estimate> Estimates,
                                  const llvm::BitVector &Living,
                                  const llvm::BitVector &Others = {});

/// Chooses up to \p Room of \p Findings, and keeps their order. Each round
/// takes one finding of each weakness, so that much uncovered code cannot hide
/// the rest. A source line comes twice only if there is room, and each gap
/// comes once.
std::vector<Finding> shortList(llvm::ArrayRef<Finding> Findings,
                               const Program &Subject, size_t Room);

/// A key that is equal for the mutants which make the same change to a macro,
/// in its several expansions. Any other mutant has a key of its own.
std::string foldingKey(const Mutant &M);

} // namespace fep

#endif
