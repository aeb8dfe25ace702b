#include "support/Progress.h"

#include <gtest/gtest.h>

namespace fep {
namespace {

/// What is shown for 100 tests, given when each batch ends and its size.
std::string shown(unsigned Columns,
                  const std::vector<std::pair<double, uint64_t>> &Batches) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  double Now = 0;
  {
    Progress Work("Running", 100, "tests", {OS, Columns, [&] { return Now; }});
    for (const auto &[Time, Count] : Batches) {
      Now = Time;
      Work.advance(Count);
    }
  }
  return Text;
}

TEST(Progress, ShortWorkShowsNothing) {
  EXPECT_EQ(shown(80, {{0.1, 50}, {0.2, 50}}), "");
  EXPECT_EQ(shown(0, {{4, 50}, {8, 50}}), "");
}

TEST(Progress, ALogGetsOccasionalLines) {
  EXPECT_EQ(shown(0, {{10, 10}, {11, 10}, {25, 30}}),
            "Running: 10/100 tests, 1.0/s, 1m30s left\n"
            "Running: 50/100 tests, 2.0/s, 25s left\n");
}

TEST(Progress, ATerminalGetsABarThatIsErased) {
  EXPECT_EQ(shown(49, {{2, 50}}),
            "\rRunning [=====     ] 50/100 tests, 25/s, 2s left\x1b[K\r\x1b[K");
}

TEST(Progress, ANarrowTerminalNeverWraps) {
  EXPECT_EQ(shown(21, {{2, 50}}), "\rRunning 50/100 tests\x1b[K\r\x1b[K");
}

} // namespace
} // namespace fep
