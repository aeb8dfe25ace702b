// What each test contributes to the suite: what no other test does, and what it
// adds to the tests that rank above it.

#ifndef FEP_REPORT_PAGE_CONTRIBUTIONS_H
#define FEP_REPORT_PAGE_CONTRIBUTIONS_H

#include "report/page/Witnesses.h"

namespace fep::page {

struct Amounts {
  unsigned Kills = 0;
  unsigned Statements = 0;
  /// Covered components of all other kinds.
  unsigned Others = 0;

  unsigned total() const { return Kills + Statements + Others; }
};

struct Contribution {
  /// What no other test meets.
  Amounts Alone;
  /// Tests are ranked greedily, from 1, until none adds anything. The rest are
  /// redundant: all of them can go at once.
  std::optional<unsigned> Rank;
  /// What this test adds to the tests that rank above it.
  Amounts Added;
  /// The place (see `Witnesses`) of an earlier test with the same kills and
  /// coverage.
  std::optional<unsigned> SameAs;
};

/// The bits that are set in just one of \p Rows.
llvm::BitVector metOnce(llvm::ArrayRef<llvm::BitVector> Rows);

/// One contribution for each test, in the order of `Witnesses::Tests`.
std::vector<Contribution> contributionsOf(const Witnesses &Seen);

} // namespace fep::page

#endif
