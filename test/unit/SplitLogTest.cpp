#include "engine/SplitLog.h"

#include "contract/protocol.h"
#include <csignal>
#include <gtest/gtest.h>
#include <sys/wait.h>

namespace fep {
namespace {

using Variants = std::vector<uint32_t>;

std::string bytesOf(const fep_event &Event) {
  return {reinterpret_cast<const char *>(&Event), sizeof Event};
}

std::string begin(uint16_t Depth, const Variants &Members, int Process = 0) {
  return bytesOf({FEP_BEGIN, Depth, Process, 0,
                  static_cast<uint32_t>(Members.size())}) +
         std::string(reinterpret_cast<const char *>(Members.data()),
                     Members.size() * sizeof(uint32_t));
}

std::string end(uint16_t Depth, int Status = 0,
                uint32_t Flags = FEP_WHOLE_OUTPUT) {
  return bytesOf({FEP_END, Depth, Status, Flags, 0});
}

std::string spent(uint16_t Depth) {
  return bytesOf({FEP_SPENT, Depth, 0, 0, 0});
}

std::string start() { return begin(0, {}, 100); }

/// Of the one group in a log, where the original exits with 0.
Verdict verdictAfter(const std::string &Events) {
  const SplitLog Log = readSplitLog(start() + begin(1, {7}) + Events);
  EXPECT_TRUE(Log.IsWhole);
  const std::optional<RunFacts> Facts = Log.Groups.at(0).Facts;
  return Facts ? judge(ExitStatus(), *Facts) : Verdict::NotRun;
}

TEST(SplitLog, IsWholeOnceTheRuntimeHasStarted) {
  EXPECT_FALSE(readSplitLog("").IsWhole);
  EXPECT_TRUE(readSplitLog(start()).IsWhole);
}

TEST(SplitLog, InnerGroupsComeFirst) {
  const SplitLog Log = readSplitLog(start() + begin(1, {1, 2}) + begin(2, {2}) +
                                    end(2) + end(1) + begin(1, {5}) + end(1));
  ASSERT_TRUE(Log.IsWhole);
  std::vector<Variants> Found;
  Found.reserve(Log.Groups.size());
  for (const SplitLog::Group &Group : Log.Groups)
    Found.push_back(Group.Variants);
  EXPECT_EQ(Found, (std::vector<Variants>{{2}, {1, 2}, {5}}));
}

TEST(SplitLog, AnEndGivesTheVerdict) {
  EXPECT_EQ(verdictAfter(end(1)), Verdict::Survived);
  EXPECT_EQ(verdictAfter(end(1, W_EXITCODE(3, 0))), Verdict::Different);
  EXPECT_EQ(verdictAfter(end(1, 0, 0)), Verdict::Different);
  EXPECT_EQ(verdictAfter(end(1, SIGSEGV)), Verdict::Crashed);
  EXPECT_EQ(verdictAfter(spent(1) + end(1, W_EXITCODE(1, 0))),
            Verdict::TimedOut);
}

TEST(SplitLog, AGroupCutShortIsJudgedOnlyByAWrongByte) {
  for (const int Signal : {SIGSYS, SIGKILL}) {
    EXPECT_EQ(verdictAfter(end(1, Signal)), Verdict::NotRun);
    EXPECT_EQ(verdictAfter(end(1, Signal, FEP_WRONG_BYTE)), Verdict::Different);
  }
}

TEST(SplitLog, NamesTheGroupThatIsRunning) {
  const std::string Outer = start() + begin(1, {1, 2}, 101);
  EXPECT_EQ(readSplitLog(start()).RunningGroup, 0);
  EXPECT_EQ(readSplitLog(Outer + begin(2, {2}, 102)).RunningGroup, 102);
  EXPECT_EQ(readSplitLog(Outer + begin(2, {2}, 102) + end(2)).RunningGroup,
            101);
}

TEST(SplitLog, IsNotWholeIfGroupsDoNotNest) {
  for (const std::string &Bytes :
       {end(0), spent(0), end(UINT16_MAX), spent(UINT16_MAX), start() + start(),
        start() + end(0), start() + end(1), start() + spent(0),
        start() + begin(2, {1}) + end(2),
        start() + begin(1, {1}) + begin(2, {1}) + end(1),
        start() + bytesOf({FEP_EXTRA_CALLED + 1, 0, 0, 0, 0}),
        start() + bytesOf({FEP_BEGIN, 1, 0, 0, UINT32_MAX})})
    EXPECT_FALSE(readSplitLog(Bytes).IsWhole) << testing::PrintToString(Bytes);
}

TEST(SplitLog, IsNotWholeIfCutInsideAGroup) {
  const std::string Bytes = start() + begin(1, {1, 2}) + spent(1) + end(1);
  for (size_t Size = start().size() + 1; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(readSplitLog(Bytes.substr(0, Size)).IsWhole) << Size;
}

} // namespace
} // namespace fep
