// One program as a study sees it, whether from a store or from matrices.

#ifndef FEP_STUDY_EXPERIMENTS_STUDYSUBJECT_H
#define FEP_STUDY_EXPERIMENTS_STUDYSUBJECT_H

#include "analysis/adequacy/FepColumn.h"
#include "analysis/suite/Draws.h"
#include "support/Error.h"
#include "support/Table.h"

namespace fep {

struct StudiedMutant {
  std::string Operator;
  /// An index into `StudySubject::Required`, if those are statements.
  std::optional<unsigned> Owner;
  Trials Cells;
  bool IsEquivalent = false;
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
