// An operational profile: a graph of what users do, with a probability on each
// arc (Wong et al.). A test is a random walk from `start` to `end`.

#ifndef FEP_GENERATE_DESCRIBED_PROFILE_H
#define FEP_GENERATE_DESCRIBED_PROFILE_H

#include "generate/described/InputPiece.h"

namespace fep {

struct UsageProfile {
  static constexpr unsigned Start = 0, End = 1;

  struct Node {
    std::string Name;
    InputPiece Gives = {};
    /// Each arc's target, and the sum of the probabilities up to and with it.
    std::vector<std::pair<unsigned, double>> Arcs = {};
  };

  /// Each of them can reach the end.
  std::vector<Node> Nodes = {{"start"}, {"end"}};
};

llvm::Expected<UsageProfile> readProfile(const std::string &Path);

struct DrawnTest {
  InputPiece Whole;
  /// How often it was drawn.
  uint64_t Weight = 0;
};

/// Draws until there are \p Count distinct tests, or there have been a hundred
/// times as many draws. The tests are in the order of their first draws.
llvm::Expected<std::vector<DrawnTest>> drawTests(const UsageProfile &From,
                                                 size_t Count, uint64_t Seed);

} // namespace fep

#endif
