// The inputs to the choice of a suite: the goals that it is chosen for and
// judged by, and the candidate tests that it may hold.

#ifndef FEP_ANALYSIS_SUITE_GOALS_H
#define FEP_ANALYSIS_SUITE_GOALS_H

#include "analysis/adequacy/Tally.h"
#include "analysis/suite/Cover.h"
#include "analysis/suite/SharedBits.h"

namespace fep {

/// Something that a test can meet: a component, a mutant, a fault, or a column
/// of a user's matrix.
struct Item {
  /// Such as `branch` or `mutant`.
  llvm::StringRef Kind;
  std::string Id;
  SharedBits Tests;
};

/// A named set of items: those of a criterion, or the columns of a user's
/// matrix.
struct Goal {
  std::string Name;
  /// Indices into `Goals::Items`. Goals may share items.
  std::vector<unsigned> Items;
};

inline constexpr const char *MutationGoal = "mutation",
                            *WeakGoal = "weak-mutation", *FaultGoal = "faults";
inline constexpr const char *ColumnKind = "column";

struct Goals {
  std::vector<Item> Items;
  std::vector<Goal> All;

  /// Adds the goal \p Name, with an item for each of \p Ids.
  void addColumns(std::string Name, std::vector<std::string> Ids,
                  std::vector<llvm::BitVector> Tests);
  /// The goal called \p Name, or null.
  const Goal *named(llvm::StringRef Name) const;
  /// A bit for each item, set if one of the goals \p Names has it.
  llvm::BitVector itemsOf(llvm::ArrayRef<std::string> Names) const;
  /// How many items of \p Wanted the tests \p Suite meet, out of those that the
  /// tests \p Pool meet.
  Score keptBy(const Goal &Wanted, const llvm::BitVector &Suite,
               const llvm::BitVector &Pool) const;
};

/// The tests that a suite may hold, with their costs.
struct Candidates {
  llvm::BitVector Tests;
  /// The cost of every test, whether it is a candidate or not. A candidate that
  /// costs 0 is always chosen.
  std::vector<double> Costs;
  /// Candidates that are always chosen.
  std::vector<unsigned> Keep;
  /// A bit for each test: set in `Cases` for a case, and in `Programs` for a
  /// test that has cases.
  llvm::BitVector Cases, Programs;

  /// The candidates among \p Meeting, the tests that meet some item. If a case
  /// is among them, the programs that have cases are left out.
  llvm::BitVector among(llvm::BitVector Meeting) const;
  /// The tests that every suite has: those of `Keep`, and the candidates that
  /// cost 0.
  llvm::BitVector given() const;
  /// The cover problem for \p Requirements, which must hold only candidates.
  CoverProblem problem(std::vector<Requirement> Requirements) const;
};

/// What a suite is asked to meet. `Requirements[I]` is the requirement for the
/// item `Items[I]`.
struct Demands {
  std::vector<unsigned> Items;
  std::vector<Requirement> Requirements;
  /// The further items, which an earlier item's requirement stands for.
  std::vector<unsigned> Merged;

  /// For each item that is set in \p Wanted and that some candidate meets, adds
  /// a requirement of \p Hits tests. Items with the same candidates share one.
  void add(const Goals &From, const llvm::BitVector &Wanted,
           const Candidates &Among, unsigned Hits);
  /// How many items have a requirement that a candidate meets.
  size_t met() const;
};

/// The requirements of one hit that `Demands::add` makes.
std::vector<Requirement> distinctRequirements(const Goals &From,
                                              const llvm::BitVector &Wanted,
                                              const Candidates &Among);

} // namespace fep

#endif
