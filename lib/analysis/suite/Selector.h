// fep's own selector: the tests most likely to reveal a real fault.
//
// It takes a real fault to be like one of the mutants or coverage requirements,
// only a little harder: a test that meets that one reveals the fault most of
// the time. So a second test still adds something, and a third little. Items
// that the same tests meet tell much the same, and those that few tests meet
// need a choice most. docs/suites.md has the evidence.

#ifndef FEP_ANALYSIS_SUITE_SELECTOR_H
#define FEP_ANALYSIS_SUITE_SELECTOR_H

#include "analysis/suite/Goals.h"

namespace fep {

/// With no limit, a suite meets every item, and ends when little is left to
/// gain.
struct Room {
  std::optional<size_t> Tests = {};
  std::optional<double> Cost = {};
};

/// The given tests, and then the others as they were chosen. \p Seed breaks
/// ties.
std::vector<unsigned> selectByKills(const Goals &From,
                                    const llvm::BitVector &Items,
                                    const Candidates &Among, Room Limit,
                                    uint64_t Seed);

/// The same with room for \p Tests, once for each of \p Seeds.
std::vector<std::vector<unsigned>>
selectWithEach(const Goals &From, const llvm::BitVector &Items,
               const Candidates &Among, size_t Tests,
               llvm::ArrayRef<uint64_t> Seeds);

} // namespace fep

#endif
