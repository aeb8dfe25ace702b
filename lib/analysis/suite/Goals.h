// What suites are chosen for and judged by, and the tests that they may hold.

#ifndef FEP_ANALYSIS_SUITE_GOALS_H
#define FEP_ANALYSIS_SUITE_GOALS_H

#include "analysis/adequacy/Tally.h"
#include "analysis/suite/Cover.h"

namespace fep {

/// Something that a test can meet: a component, a mutant, a fault or a column.
struct Item {
  /// Such as `branch` or `mutant`.
  llvm::StringRef Kind;
  std::string Id;
  llvm::BitVector Tests;
};

/// A criterion, or a matrix of the user's.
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
  /// Or null.
  const Goal *named(llvm::StringRef Name) const;
  /// A bit for each item, set if one of the goals \p Names has it.
  llvm::BitVector itemsOf(llvm::ArrayRef<std::string> Names) const;
  /// How many of its items \p Suite meets, out of those that \p Pool does.
  Score keptBy(const Goal &Wanted, const llvm::BitVector &Suite,
               const llvm::BitVector &Pool) const;
};

struct Candidates {
  llvm::BitVector Tests;
  /// For every test, a candidate or not. A free candidate is always chosen.
  std::vector<double> Costs;
  /// Candidates that are always chosen.
  std::vector<unsigned> Keep;
  /// The cases, and the whole programs that have some.
  llvm::BitVector Cases, Programs;

  /// The candidates among \p Meeting. A whole program is one only for what no
  /// case meets.
  llvm::BitVector among(llvm::BitVector Meeting) const;
  /// The same for each of \p Items, less those that no candidate meets.
  std::vector<llvm::BitVector> meeting(const Goals &From,
                                       const llvm::BitVector &Items) const;
  /// Those that are kept or free.
  llvm::BitVector given() const;
  /// \p Requirements hold only candidates.
  CoverProblem problem(std::vector<Requirement> Requirements) const;
};

/// Requirements, and the item that each is of.
struct Demands {
  std::vector<unsigned> Items;
  std::vector<Requirement> Requirements;

  /// Asks for \p Hits tests for each of \p Wanted that a candidate meets.
  void add(const Goals &From, const llvm::BitVector &Wanted,
           const Candidates &Among, unsigned Hits);
  /// How many items have a requirement that a candidate meets.
  size_t met() const;
};

} // namespace fep

#endif
