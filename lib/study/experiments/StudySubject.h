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
  /// What made its store, if that is known.
  std::string Command;
  size_t Marks = 0;
  /// What was left out, a sentence each.
  std::vector<std::string> Notes;

  /// The name of each test, whether or not it is a candidate.
  std::vector<std::string> Tests;
  Candidates Among;
  /// Only tests of `Among` meet its items.
  Goals Known;
  /// The items of the study's criterion, and how many no test could meet.
  std::vector<unsigned> Required;
  size_t Infeasible = 0;
  /// The first items are theirs.
  std::vector<StudiedMutant> Mutants;
  /// The items that fep's own selector goes by.
  llvm::BitVector Selectable;
  /// If there are any, they take the place of the mutants' estimates.
  std::vector<FepColumn> GivenFeps;

  /// Suites for these items of `Known`.
  Draws drawsFor(llvm::ArrayRef<unsigned> Items) const;
  size_t testCount() const { return Among.Tests.count(); }
};

/// A generator for one purpose. So no draw depends on another, or on threads.
Draws::Random randomFor(uint64_t Seed, llvm::StringRef Purpose,
                        uint64_t Round = 0);

} // namespace fep

#endif
