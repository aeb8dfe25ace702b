// One program as a study sees it, whether from a store or from matrices.

#ifndef FEP_STUDY_EXPERIMENTS_STUDYSUBJECT_H
#define FEP_STUDY_EXPERIMENTS_STUDYSUBJECT_H

#include "analysis/adequacy/FaultNote.h"
#include "analysis/adequacy/FepColumn.h"
#include "analysis/suite/Draws.h"
#include "support/Error.h"
#include "support/Table.h"

namespace fep {

struct StudiedMutant {
  std::string Operator;
  /// The index of its statement.
  std::optional<unsigned> Owner;
  Trials Cells;
  bool IsEquivalent = false;
};

/// What might explain a statement's FEP.
struct StatementTraits {
  /// How many branches every way to it takes within its function.
  unsigned Nesting = 0;
  /// How many def-use pairs start or end in it. Missing if the run has none.
  std::optional<unsigned> Pairs = {};
  /// The fewest dependences from it to a statement that writes output or exits.
  std::optional<unsigned> Distance = {};
};

/// A definition whose statement has a mutant that deletes it. Both are items.
struct DeletedDefinition {
  unsigned Definition, Deletion;
};

struct StudySubject {
  std::string Name;
  Record Provenance;
  /// The command that made the program's store, or "" if that is not known.
  std::string Command;
  size_t Marks = 0;
  /// What was left out, a sentence each.
  std::vector<std::string> Notes;

  /// The name of each test, whether or not it is a candidate.
  std::vector<std::string> Tests;
  Candidates Among;
  /// Each item's set of tests holds only candidates of `Among`.
  Goals Known;
  /// The items of `Known` that the study's criterion requires, and how many of
  /// them no test could meet.
  std::vector<unsigned> Required;
  size_t Infeasible = 0;
  /// Mutant number N is item number N of `Known`.
  std::vector<StudiedMutant> Mutants;
  /// The items that `fep select` goes by.
  llvm::BitVector Selectable;
  /// FEPs that the user gave. If there are any, they replace the estimates from
  /// mutants.
  std::vector<FepColumn> GivenFeps;

  /// By the names of real faults.
  FaultNotes FaultFacts;

  /// The rest is known only of a store. For each of `Required`, the statements
  /// whose mutants give it an FEP.
  std::vector<llvm::SmallVector<unsigned, 2>> StatementsOf;
  /// For each statement.
  std::vector<StatementTraits> Traits;
  std::vector<DeletedDefinition> Deleted;
  /// The seconds that the engines spent on all cells, and those of a mean test.
  double AnalysisSeconds = 0, TestSeconds = 0;

  /// A source of random suites whose requirements are these items of `Known`.
  Draws drawsFor(llvm::ArrayRef<unsigned> Items) const;
  size_t testCount() const { return Among.Tests.count(); }
};

/// A generator that is seeded for one purpose and round. So no draw depends on
/// another draw, or on how threads are scheduled.
Draws::Random randomFor(uint64_t Seed, llvm::StringRef Purpose,
                        uint64_t Round = 0);

} // namespace fep

#endif
