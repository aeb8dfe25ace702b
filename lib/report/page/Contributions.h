// What each test gives the suite: in all, alone, and beyond better tests.

#ifndef FEP_REPORT_PAGE_CONTRIBUTIONS_H
#define FEP_REPORT_PAGE_CONTRIBUTIONS_H

#include "report/page/Witnesses.h"

namespace fep::page {

struct Amounts {
  unsigned Kills = 0;
  unsigned Statements = 0;
  /// Of the other kinds of component.
  unsigned Others = 0;

  unsigned total() const { return Kills + Statements + Others; }
};

struct Contribution {
  /// What no other test meets.
  Amounts Alone;
  /// Tests are ranked greedily, from 1, until none adds anything. The rest are
  /// redundant: all of them can go at once.
  std::optional<unsigned> Rank;
  /// What it adds to the tests of earlier ranks.
  Amounts Added;
  /// The place of another test with the same kills and coverage.
  std::optional<unsigned> SameAs;
};

/// The bits that are set in just one of \p Rows.
llvm::BitVector metOnce(llvm::ArrayRef<llvm::BitVector> Rows);

/// For each place.
std::vector<Contribution> contributionsOf(const Witnesses &Seen);

} // namespace fep::page

#endif
