// fep's own selector, which chooses the tests most likely to reveal a real
// fault.
//
// It assumes that a real fault is like one of the items, a mutant or a coverage
// requirement, only a little harder. A test that meets the item reveals the
// fault most of the time. So a second test for an item still adds something,
// and a third adds little.
//
// Items that the same tests meet say much the same, so together they weigh less
// than their number. Items that few tests meet weigh more, since a careless
// choice would miss them. docs/suites.md has the evidence.

#ifndef FEP_ANALYSIS_SUITE_SELECTOR_H
#define FEP_ANALYSIS_SUITE_SELECTOR_H

#include "analysis/suite/Goals.h"

namespace fep {

/// Limits on a suite's size and cost. With neither, a suite grows until it
/// meets every item and little is left to gain.
struct Room {
  std::optional<size_t> Tests = {};
  std::optional<double> Cost = {};
};

/// Chooses a suite for the \p Items of \p From. Returns the tests that are kept
/// or free, and then the others in the order in which they were chosen. \p Seed
/// breaks ties.
std::vector<unsigned> selectByKills(const Goals &From,
                                    const llvm::BitVector &Items,
                                    const Candidates &Among, Room Limit,
                                    uint64_t Seed);

/// Like `selectByKills` with a limit of \p Tests tests, but returns one suite
/// for each of \p Seeds.
std::vector<std::vector<unsigned>>
selectWithEach(const Goals &From, const llvm::BitVector &Items,
               const Candidates &Among, size_t Tests,
               llvm::ArrayRef<uint64_t> Seeds);

} // namespace fep

#endif
