// The test frames of a specification: all of them, or few that hold every pair
// of choices.
//
// What may follow a frame's start depends only on the properties that later
// selectors name. So all frames are the paths of a small graph, and can be
// counted or searched without listing them.

#ifndef FEP_GENERATE_DESCRIBED_FRAMES_H
#define FEP_GENERATE_DESCRIBED_FRAMES_H

#include "generate/described/Specification.h"

namespace fep::tsl {

inline constexpr size_t MostFrames = 100'000;

struct TestFrame {
  /// For each category, the position of its choice from 1, or 0 if none is
  /// open.
  std::vector<uint16_t> Key;
  /// A marked frame is about the choice of the category `About` alone. Its
  /// other choices only make it a whole test.
  Remark Marked = Remark::None;
  size_t About = 0;
  /// `if` or `else` if the mark is in such an arm, and otherwise "".
  llvm::StringRef Follows = {};
};

/// The marked frames come first. Fails if there are over `MostFrames`.
llvm::Expected<std::vector<TestFrame>> framesOf(const Specification &Of,
                                                bool IsPairwise);

} // namespace fep::tsl

#endif
