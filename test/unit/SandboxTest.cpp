#include "SandboxFixture.h"

#include "sandbox/Landlock.h"
#include "sandbox/Privileges.h"
#include "sandbox/Protections.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <csignal>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/stat.h>

namespace fep {
namespace {

using SandboxRun = SandboxFixture;
INSTANTIATE_TEST_SUITE_P(, SandboxRun, AllSandboxKinds,
                         testing::PrintToStringParamName());

/// For what a copy of the work folder does not promise.
using FullSandbox = SandboxFixture;
INSTANTIATE_TEST_SUITE_P(, FullSandbox, testing::Values(Overlay, UserOverlay),
                         testing::PrintToStringParamName());

std::string changedPaths(const Outcome &Result) {
  return llvm::join(llvm::make_first_range(Result.Files), " ");
}

TEST_P(SandboxRun, ReportsOutputAndStatus) {
  const auto Runs = runAll({"echo out; echo err >&2; exit 7", "kill -SEGV $$"});
  EXPECT_EQ(Runs[0].Output.view().str(), "out\n");
  EXPECT_EQ(Runs[0].Errors, "");
  EXPECT_EQ(Runs[0].Status, (ExitStatus{7, 0}));
  EXPECT_EQ(Runs[1].Status, (ExitStatus{0, SIGSEGV}));
  EXPECT_FALSE(Runs[1].Stopped);
  EXPECT_EQ(changedPaths(Runs[1]), "") << "no core file";
}

TEST_P(SandboxRun, KeepsErrorsOnRequest) {
  Shell.KeepErrors = true;
  EXPECT_EQ(run("echo err >&2").Errors, "err\n");
}

TEST_P(SandboxRun, ReadsInputAndPathsAroundTheWorkFolder) {
  fep::Test Reader = script("cat - ../inputs/folder/inner ../beside");
  Reader.Input = "data";
  EXPECT_EQ(llvm::cantFail(tryTests({Reader}))[0].Output.view().str(),
            "original\ninner\nbeside\n");
}

TEST_P(SandboxRun, NamesAMissingInput) {
  fep::Test Reader = script("cat");
  Reader.Input = "absent";
  EXPECT_EQ(llvm::toString(tryTests({Reader}).takeError()),
            "cannot open 'absent', the input of test t1: No such file or "
            "directory");
}

TEST_P(SandboxRun, NamesAnExecutableThatCannotStart) {
  Shell.Executable = Home->path("beside");
  EXPECT_EQ(llvm::toString(tryTests({script("")}).takeError()),
            "cannot start '" + Shell.Executable + "': Permission denied");
}

TEST_P(SandboxRun, ReportsChangedFilesAndUndoesThem) {
  const std::string Look = "cat data folder/inner; ls -A . folder";
  const auto Runs = runAll({Look,
                            "echo more >> data; mkdir new; echo 1 > new/file;"
                            "rm folder/inner; ln -s data link",
                            Look});
  EXPECT_EQ(changedPaths(Runs[1]), "data folder/inner link new new/file");
  EXPECT_EQ(Runs[2].Output.view().str(), Runs[0].Output.view().str());
  EXPECT_EQ(changedPaths(Runs[2]), "");
  EXPECT_EQ(read("inputs/data"), "original\n");
  EXPECT_EQ(read("inputs/folder/inner"), "inner\n");
}

TEST_P(SandboxRun, DigestsFollowContent) {
  const auto Runs = runAll({"echo 1 > out", "echo 1 > out", "echo 2 > out"});
  EXPECT_EQ(Runs[0].Files, Runs[1].Files);
  EXPECT_NE(Runs[0].Files, Runs[2].Files);
}

TEST_P(SandboxRun, WhatEndsAsItBeganIsNoChange) {
  EXPECT_EQ(changedPaths(run("echo original > data; echo inner > folder/inner;"
                             "touch brief; rm brief")),
            "");
}

TEST_P(SandboxRun, SeesFoldersRemovedAndReplaced) {
  const auto Runs = runAll({"rm -r folder", "rm -r folder; mkdir folder",
                            "mv folder moved", "cat folder/inner"});
  EXPECT_EQ(changedPaths(Runs[0]), "folder");
  EXPECT_EQ(changedPaths(Runs[1]), "folder/inner");
  EXPECT_EQ(changedPaths(Runs[2]), "folder moved moved/inner");
  EXPECT_EQ(Runs[3].Output.view().str(), "inner\n");
}

TEST_P(SandboxRun, UndoesChangedPermissions) {
  const std::string Look = "stat -c %a . folder data";
  const auto Runs =
      runAll({Look, "chmod 0 folder data", Look, "chmod 500 .", Look});
  EXPECT_EQ(Runs[1].Files.count("data"), 1U);
  EXPECT_EQ(Runs[2].Output.view().str(), Runs[0].Output.view().str());
  EXPECT_EQ(Runs[4].Output.view().str(), Runs[0].Output.view().str());
}

TEST_P(SandboxRun, WorksWhenTheTemporaryFolderIsTheWorkFolderOrInIt) {
  for (const char *Folder : {"inputs", "inputs/folder"}) {
    setenv("TMPDIR", Home->path(Folder).c_str(), 1);
    const auto Runs = runAll({"echo 1 > out", "cat data out"});
    EXPECT_EQ(changedPaths(Runs[0]), "out");
    EXPECT_EQ(Runs[1].Output.view().str(), "original\n");
  }
}

TEST_P(SandboxRun, ComparesAndUndoesWritesBesideTheWorkFolder) {
  const auto Runs =
      runAll({"echo changed > ../beside; cat ../beside", "cat ../beside"});
  EXPECT_EQ(Runs[0].Output.view().str(), "changed\n");
  EXPECT_EQ(changedPaths(Runs[0]), "../beside");
  EXPECT_EQ(Runs[1].Output.view().str(), "beside\n");
  EXPECT_EQ(read("beside"), "beside\n");
}

TEST_P(SandboxRun, WritesInAFolderBesideTheWorkFolder) {
  write("outputs/deep/old", "old\n");
  const std::string Look = "cat ../outputs/deep/*";
  const auto Runs = runAll({"echo new > ../outputs/deep/new; " + Look,
                            "rm ../outputs/deep/old; mkdir ../more", Look});
  EXPECT_EQ(Runs[0].Output.view().str(), "new\nold\n");
  EXPECT_EQ(changedPaths(Runs[0]), "../outputs/deep/new");
  EXPECT_EQ(changedPaths(Runs[1]), "../more ../outputs/deep/old");
  EXPECT_EQ(Runs[2].Output.view().str(), "old\n");
  EXPECT_EQ(read("outputs/deep/old"), "old\n");
}

TEST_P(SandboxRun, ComparesOnlyTheTemporaryFilesThatTheTestNames) {
  const std::string Named = Home->path() + "-named";
  const auto Runs = runAll({"mktemp -p /tmp; mktemp -d", "echo > " + Named});
  EXPECT_EQ(changedPaths(Runs[0]), "");
  EXPECT_EQ(Runs[1].Files.size(), 1U);
  EXPECT_FALSE(std::filesystem::exists(Named));
}

TEST_P(FullSandbox, WritesElsewhereStayPrivate) {
  setenv("TMPDIR", "/var/tmp", 1);
  const ScratchFolder Elsewhere = llvm::cantFail(ScratchFolder::create());
  unsetenv("TMPDIR");
  EXPECT_EQ(run("cd " + Elsewhere.path() + "; echo 1 > file; cat file")
                .Output.view()
                .str(),
            "1\n");
  EXPECT_TRUE(std::filesystem::is_empty(Elsewhere.path()));
}

TEST_P(SandboxRun, SeesAFolderThatTookAnothersPlace) {
  write("inputs/other/inner", "other\n");
  EXPECT_EQ(changedPaths(run("rm -r folder; mv other folder")),
            "folder/inner other");
}

TEST_P(SandboxRun, KeepsAStackLimitThatTheUserRaised) {
  rlimit Before = {};
  getrlimit(RLIMIT_STACK, &Before);
  const rlimit Raised = {rlim_t{100} << 20, Before.rlim_max};
  if (setrlimit(RLIMIT_STACK, &Raised) != 0)
    GTEST_SKIP() << "the hard limit is too low";
  EXPECT_EQ(run("ulimit -s; ulimit -s 204800; ulimit -s").Output.view().str(),
            "102400\n204800\n");
  setrlimit(RLIMIT_STACK, &Before);
}

TEST_P(SandboxRun, HasOnlyThePrivilegesThatStayInside) {
  const uint64_t Held = std::stoull(
      run("grep CapPrm /proc/self/status | cut -f2").Output.view().str(),
      nullptr, 16);
  for (const PrivilegedCall &Each : PrivilegedCalls)
    EXPECT_FALSE(Held >> Each.Capability & 1) << Each.Action;
}

TEST_P(FullSandbox, NamesItsOwnThreadsButChangesNoSetting) {
  EXPECT_EQ(run("printf new > /proc/$$/comm; cat /proc/$$/comm;"
                "test -w /proc/sys/kernel/hostname || echo closed")
                .Output.view()
                .str(),
            "new\nclosed\n");
}

TEST_P(SandboxRun, CannotWriteToSpecialFiles) {
  if (landlockVersion() == 0)
    GTEST_SKIP() << "this kernel has no Landlock";
  setenv("TMPDIR", "/var/tmp", 1);
  const ScratchFolder Elsewhere = llvm::cantFail(ScratchFolder::create());
  unsetenv("TMPDIR");
  ASSERT_EQ(mkfifo(Elsewhere.path("pipe").c_str(), S_IRWXU), 0);
  const Descriptor Reader(
      open(Elsewhere.path("pipe").c_str(), O_RDONLY | O_NONBLOCK));
  const auto Runs =
      runAll({"echo 1<> " + Elsewhere.path("pipe"), "mknod null c 1 3",
              "echo > /dev/null && echo > /dev/stdout"});
  char Byte = 0;
  EXPECT_EQ(::read(*Reader, &Byte, 1), 0);
  EXPECT_NE(Runs[1].Status.Code, 0);
  EXPECT_EQ(Runs[2].Output.view().str(), "\n");
}

TEST_P(FullSandbox, CannotMount) {
  if (landlockVersion() == 0)
    GTEST_SKIP() << "this kernel has no Landlock";
  EXPECT_EQ(
      run("mount -t tmpfs none folder; cat folder/inner").Output.view().str(),
      "inner\n");
}

TEST_P(SandboxRun, EachRunCanMakeTheSameTemporaryFile) {
  const std::string Write = "cd ${TMPDIR:-/tmp} && mkdir fep-unit-test";
  const auto Runs = runAll({"chmod 500 .; " + Write, Write, "echo > out"});
  EXPECT_EQ(Runs[0].Status.Code, 0);
  EXPECT_EQ(Runs[1].Status.Code, 0);
  EXPECT_EQ(changedPaths(Runs[2]), "out");
}

TEST_P(SandboxRun, EveryNameOfTheTemporaryFolderServes) {
  setenv("TEMP", Home->path().c_str(), 1);
  EXPECT_EQ(run("touch $TEMP/new").Status.Code, 0);
  EXPECT_FALSE(std::filesystem::exists(Home->path("new")));
}

TEST_P(SandboxRun, LeavesOtherTemporaryFilesAlone) {
  if (landlockVersion() == 0)
    GTEST_SKIP() << "this kernel has no Landlock";
  const auto Runs = runAll({"ln " + Home->path("beside") +
                                " link; echo > link;"
                                "rm ../beside; rm -r " +
                                Home->path(),
                            "cat ../beside"});
  EXPECT_EQ(Runs[1].Output.view().str(), "beside\n");
  EXPECT_EQ(read("beside"), "beside\n");
}

TEST(Protections, EachVersionOfLandlockClosesAGap) {
  const auto Gaps = [](const Protections &With) {
    return llvm::join(gapsOf(With), "\n");
  };
  EXPECT_EQ(Gaps({true, 0, true}), "");
  EXPECT_NE(Gaps({true, 6}).find("hinders"), std::string::npos);
  EXPECT_NE(Gaps({false, 2}).find("truncate"), std::string::npos);
  EXPECT_EQ(Gaps({false, 3}).find("truncate"), std::string::npos);
  EXPECT_NE(Gaps({false, 5, true}).find("signal"), std::string::npos);
  EXPECT_EQ(Gaps({false, 6, true}), "");
}

TEST_P(FullSandbox, CannotSeeProcessesOutside) {
  EXPECT_EQ(run("cd /proc; echo [0-9]*").Output.view().str(), "1 2\n");
}

TEST_P(SandboxRun, TheExchangeFolderKeepsItsFiles) {
  auto Replies = replies(1, [&](Sandbox &Box, size_t) {
    const std::string Note = Box.exchangeFolder() + "/note";
    std::ofstream(Note) << "worker\n";
    llvm::cantFail(Box.run(
        Shell, script("echo run >> " + Note + "; touch new ../new"), goOn));
    return llvm::cantFail(Box.run(Shell, script("cat " + Note), goOn))
        .Output.view()
        .str();
  });
  EXPECT_EQ(llvm::cantFail(std::move(Replies))[0], "worker\nrun\n");
}

TEST_P(SandboxRun, LeavesNoProcessBehind) {
  auto Replies = replies(1, [&](Sandbox &Box, size_t) {
    // The substitution returns once the sleeper has left our process group.
    const Outcome Result = llvm::cantFail(Box.run(
        Shell, script("echo $(setsid sh -c 'echo $$; exec sleep 60 >&-' &)"),
        goOn));
    return std::string(
        kill(std::stoi(Result.Output.view().str()), 0) ? "gone" : "alive");
  });
  EXPECT_EQ(llvm::cantFail(std::move(Replies))[0], "gone");
}

TEST_P(SandboxRun, TheWatcherStopsAHang) {
  EXPECT_TRUE(run("while :; do :; done", [](const Running &Now) {
                return Now.CpuSeconds < 0.02;
              }).Stopped);
  EXPECT_TRUE(run("kill -STOP $$", [](const Running &Now) {
                return Now.WallSeconds < 0.02;
              }).Stopped);
}

TEST_P(SandboxRun, AWrongByteStopsTheRun) {
  const std::string Expected = "one\ntwo\n";
  Shell.ExpectedOutput = Expected;
  const auto Runs =
      runAll({"echo one; sleep 0.05; echo two", "echo one; echo too; sleep 60",
              "echo one; echo two; echo; sleep 60"});
  EXPECT_FALSE(Runs[0].Stopped);
  EXPECT_TRUE(Runs[1].Stopped);
  EXPECT_EQ(Runs[1].Output.view().str(), "one\ntoo\n");
  EXPECT_TRUE(Runs[2].Stopped);
}

TEST_P(SandboxRun, CapsOutputAndMemory) {
  Shell.Caps.OutputBytes = 8192;
  Shell.Caps.MemoryBytes = 16 << 20;
  const auto Runs =
      runAll({"exec yes", "dd bs=1M count=1 if=/dev/zero of=/dev/null",
              "dd bs=32M count=1 if=/dev/zero of=/dev/null"});
  EXPECT_EQ(Runs[0].Status.Signal, SIGXFSZ);
  EXPECT_EQ(Runs[0].Output.size(), 8192U);
  EXPECT_EQ(Runs[1].Status.Code, 0);
  EXPECT_EQ(Runs[2].Status.Code, 1);
}

TEST_P(SandboxRun, InheritsNoDescriptorAndNoSignalAction) {
  const int Extra = open("/dev/null", O_RDONLY);
  const auto Previous = std::signal(SIGUSR1, SIG_IGN);
  const auto Runs = runAll({"ls /proc/$$/fd; :", "kill -USR1 $$"});
  std::signal(SIGUSR1, Previous);
  close(Extra);
  EXPECT_EQ(Runs[0].Output.view().str(), "0\n1\n2\n");
  EXPECT_EQ(Runs[1].Status.Signal, SIGUSR1);
}

TEST_P(SandboxRun, TheEnvironmentIsTheUsersWithOurChanges) {
  setenv("FEP_TEST_KEPT", "user", 1);
  setenv("FEP_TEST_REPLACED", "user", 1);
  setenv("OLDPWD", "/", 1);
  Shell.Environment = {"FEP_TEST_REPLACED=launch"};
  EXPECT_EQ(run("echo $0 $FEP_TEST_KEPT $FEP_TEST_REPLACED $OLDPWD")
                .Output.view()
                .str(),
            "sh user launch\n");
}

TEST_P(SandboxRun, AddressesRepeatInEveryWorker) {
  const int Previous = personality(ADDR_NO_RANDOMIZE);
  if (Previous < 0)
    GTEST_SKIP() << "this machine insists on random addresses";
  personality(Previous);
  Setup.Count = 2;
  // Field 28 is the start of the stack.
  const auto Runs =
      runAll(std::vector<std::string>(8, "cut -d' ' -f28 /proc/$$/stat; :"));
  EXPECT_NE(std::stoull(Runs[0].Output.view().str()), 0U);
  for (const Outcome &Run : Runs)
    EXPECT_EQ(Run.Output.view().str(), Runs[0].Output.view().str());

  // Longer arguments move it only by whole pages.
  std::vector<std::string> Longer;
  for (size_t Spaces = 0; Spaces < 300; Spaces += 37)
    Longer.push_back("cut -d' ' -f28 /proc/$$/stat; :" +
                     std::string(Spaces, ' '));
  for (const Outcome &Run : runAll(Longer))
    EXPECT_EQ(std::stoull(Run.Output.view().str()) % 4096,
              std::stoull(Runs[0].Output.view().str()) % 4096);
}

} // namespace
} // namespace fep
