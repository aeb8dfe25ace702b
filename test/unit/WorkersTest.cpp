#include "SandboxFixture.h"

#include "support/Descriptor.h"
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>

namespace fep {
namespace {

class Workers : public SandboxFixture {
protected:
  /// Sends \p Signal to a process that is amid a run, and returns once its
  /// worker and keeper are gone.
  void interruptARun(int Signal, const std::string &First = ":") {
    std::filesystem::create_directory(Home->path("scratch"));
    setenv("TMPDIR", Home->path("scratch").c_str(), 1);
    int Ends[2];
    ASSERT_EQ(pipe(Ends), 0);
    const Descriptor Reader(Ends[0]);
    const pid_t Caller = fork();
    if (Caller == 0) {
      runAll({First + "; touch ready; sleep 600 & sleep 600"},
             [&](const Running &) {
               return access("ready", F_OK) != 0 ||
                      ::write(Ends[1], "x", 1) == 1;
             });
      _exit(0);
    }
    close(Ends[1]);
    char Byte = 0;
    ASSERT_EQ(::read(*Reader, &Byte, 1), 1);
    kill(Caller, Signal);
    int Status = 0;
    waitpid(Caller, &Status, 0);
    EXPECT_EQ(WTERMSIG(Status), Signal);
    // The keeper holds the pipe, and is the last to go.
    while (::read(*Reader, &Byte, 1) > 0) {
    }
  }
};
INSTANTIATE_TEST_SUITE_P(, Workers, AllSandboxKinds,
                         testing::PrintToStringParamName());

TEST_P(Workers, DoEachJobOnce) {
  Setup.Count = 3;
  const auto Replies = llvm::cantFail(
      replies(200, [](Sandbox &, size_t Job) { return std::to_string(Job); }));
  for (size_t Job = 0; Job < Replies.size(); ++Job)
    EXPECT_EQ(Replies[Job], std::to_string(Job));
}

TEST_P(Workers, CarryLargeReplies) {
  const std::string Large(5 << 20, '\0');
  EXPECT_TRUE(llvm::cantFail(replies(1, [&](Sandbox &, size_t) {
                return std::string(Large);
              }))[0] == Large);
}

TEST_P(Workers, PassAnErrorOnWithItsCodeAndNotes) {
  llvm::Error Problem = replies(1, [](Sandbox &, size_t) {
                          return broken("cause", {"remedy"});
                        }).takeError();
  testing::internal::CaptureStderr();
  EXPECT_EQ(report(std::move(Problem)), 3);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "error: cause\nnote: remedy\n");
}

TEST_P(Workers, EndWhenTheCallerFails) {
  Setup.Count = 2;
  llvm::Error Problem = runJobs(
      Setup, 3,
      [&](Sandbox &Box, size_t Job) {
        // On copies, a run of its own might wait for the sleeper's turn.
        if (Job == 1)
          return std::string();
        return llvm::cantFail(Box.run(Shell, script("sleep 600"), goOn))
            .Output.view()
            .str();
      },
      [](size_t, llvm::StringRef) { return badInput("enough"); });
  EXPECT_EQ(llvm::toString(std::move(Problem)), "enough");
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "no child is left";
}

TEST_P(Workers, ADeathIsAnError) {
  auto Replies = replies(1, [](Sandbox &, size_t) -> std::string { _exit(0); });
  EXPECT_EQ(llvm::toString(Replies.takeError()),
            "a worker died (it exited early)");
}

TEST_P(Workers, NameAMissingWorkFolder) {
  Setup.WorkFolder = Home->path("absent");
  EXPECT_EQ(llvm::toString(tryTests({script(":")}).takeError()),
            "cannot use the work folder '" + Setup.WorkFolder +
                "': No such file or directory");
}

TEST_P(Workers, TheirRunsCountInOurResourceUsage) {
  auto ChildSeconds = [] {
    rusage Usage = {};
    getrusage(RUSAGE_CHILDREN, &Usage);
    timeval Sum = {};
    timeradd(&Usage.ru_utime, &Usage.ru_stime, &Sum);
    return static_cast<double>(Sum.tv_sec) +
           static_cast<double>(Sum.tv_usec) / 1e6;
  };
  const double Before = ChildSeconds();
  run("while :; do :; done",
      [](const Running &Now) { return Now.CpuSeconds < 0.1; });
  EXPECT_GT(ChildSeconds() - Before, 0.099);
}

TEST_P(Workers, LeaveNothingAfterAnInterruption) {
  interruptARun(SIGTERM);
  EXPECT_TRUE(std::filesystem::is_empty(Home->path("scratch")));
}

TEST_P(Workers, EndWhenTheirCallerIsKilled) {
  const std::string Temporary = Home->path() + ".made";
  interruptARun(SIGKILL, "touch " + Temporary);
  EXPECT_FALSE(std::filesystem::remove(Temporary));
}

} // namespace
} // namespace fep
