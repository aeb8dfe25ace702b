#include "sandbox/Judge.h"

#include <csignal>
#include <gtest/gtest.h>

namespace fep {
namespace {

constexpr ExitStatus Success = {0, 0};
constexpr ExitStatus Segfault = {0, SIGSEGV};

Outcome ended(std::string Output, ExitStatus Status = Success) {
  Outcome Result;
  Result.Output = std::move(Output);
  Result.Status = Status;
  return Result;
}

Outcome stopped(std::string Output) {
  Outcome Result = ended(std::move(Output), {0, SIGKILL});
  Result.Stopped = true;
  return Result;
}

TEST(Judge, TheSameResultSurvives) {
  EXPECT_EQ(judge(ended("abc"), ended("abc")), Verdict::Survived);
  EXPECT_EQ(judge(ended("a", Segfault), ended("a", Segfault)),
            Verdict::Survived);
}

TEST(Judge, AWrongByteWinsOverWhatCameLater) {
  EXPECT_EQ(judge(ended("abc"), ended("x", Segfault)), Verdict::Different);
  EXPECT_EQ(judge(ended("abc"), stopped("abcd")), Verdict::Different);
}

TEST(Judge, ASpentBudgetWinsOverMissingOutput) {
  EXPECT_EQ(judge(ended("abc"), stopped("ab")), Verdict::TimedOut);
  EXPECT_EQ(judge(ended("abc"), ended("abc"), /*OutOfSteps=*/true),
            Verdict::TimedOut);
}

TEST(Judge, ACrashIsASignalThatTheOriginalDidNotGet) {
  EXPECT_EQ(judge(ended("abc"), ended("ab", Segfault)), Verdict::Crashed);
  EXPECT_EQ(judge(ended("abc", Segfault), ended("abc", {0, SIGABRT})),
            Verdict::Crashed);
  EXPECT_EQ(judge(ended("abc", Segfault), ended("ab", Segfault)),
            Verdict::Different);
}

TEST(Judge, TheRestIsComparedAtExit) {
  EXPECT_EQ(judge(ended("abc"), ended("ab")), Verdict::Different);
  EXPECT_EQ(judge(ended("abc"), ended("abc", {1, 0})), Verdict::Different);
  EXPECT_EQ(judge(ended("abc", Segfault), ended("abc")), Verdict::Different);
  Outcome Writer = ended("abc");
  Writer.Files["out"] = 1;
  EXPECT_EQ(judge(ended("abc"), Writer), Verdict::Different);
}

} // namespace
} // namespace fep
