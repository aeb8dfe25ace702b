// Runs shell scripts in a sandbox, on a work folder that the test owns.

#ifndef FEP_TEST_UNIT_SANDBOXFIXTURE_H
#define FEP_TEST_UNIT_SANDBOXFIXTURE_H

#include "sandbox/Workers.h"
#include "support/Error.h"
#include "support/ScratchFolder.h"
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <sstream>
#include <sys/prctl.h>
#include <unistd.h>

namespace fep {

struct SandboxKind {
  const char *Name;
  bool Copies;
  /// Root becomes `nobody` for the test.
  bool Unprivileged;

  friend void PrintTo(const SandboxKind &Kind, std::ostream *OS) {
    *OS << Kind.Name;
  }
};

inline constexpr SandboxKind Overlay{"Overlay", false, false};
inline constexpr SandboxKind UserOverlay{"UserOverlay", false, true};
inline constexpr SandboxKind Copy{"Copy", true, false};
inline constexpr SandboxKind UserCopy{"UserCopy", true, true};
inline const auto AllSandboxKinds =
    testing::Values(Overlay, UserOverlay, Copy, UserCopy);

class SandboxFixture : public testing::TestWithParam<SandboxKind> {
protected:
  void SetUp() override {
    constexpr unsigned Nobody = 65534;
    if (GetParam().Unprivileged) {
      if (geteuid() != 0)
        GTEST_SKIP() << "the other cases already run as an ordinary user";
      ASSERT_EQ(setresgid(Nobody, Nobody, 0), 0);
      ASSERT_EQ(setresuid(Nobody, Nobody, 0), 0);
      prctl(PR_SET_DUMPABLE, 1);
    }
    // The temporary folder that lit provides may be root's alone.
    for (const char *Name : {"TMPDIR", "TMP", "TEMP", "TEMPDIR"})
      unsetenv(Name);
    setenv("FEP_SANDBOX", GetParam().Copies ? "copy" : "", 1);
    Home.emplace(llvm::cantFail(ScratchFolder::create()));
    Setup.WorkFolder = Home->path("inputs");
    write("inputs/data", "original\n");
    write("inputs/folder/inner", "inner\n");
    write("beside", "beside\n");
    if (!GetParam().Copies && !hasNamespaces())
      GTEST_SKIP() << "this machine refuses namespaces or overlays";
  }

  void TearDown() override {
    Home.reset();
    unsetenv("FEP_SANDBOX");
    unsetenv("TMPDIR");
    // Back to root, which is still the saved id.
    if (GetParam().Unprivileged && setresuid(0, 0, 0) == 0)
      ASSERT_EQ(setresgid(0, 0, 0), 0);
  }

  void write(const std::string &Name, const std::string &Text) const {
    const std::filesystem::path Path = Home->path(Name);
    create_directories(Path.parent_path());
    std::ofstream(Path) << Text;
  }

  std::string read(const std::string &Name) const {
    std::ostringstream Text;
    Text << std::ifstream(Home->path(Name)).rdbuf();
    return Text.str();
  }

  static fep::Test script(const std::string &Text) {
    return {"t1", Text, {"-c", Text}, {}};
  }

  static bool goOn(const Running &) { return true; }

  /// The replies of \p Jobs jobs, by job.
  llvm::Expected<std::vector<std::string>> replies(size_t Jobs,
                                                   JobFunction Work) const {
    std::vector<std::string> Replies(Jobs);
    if (llvm::Error Problem =
            runJobs(Setup, Jobs, Work, [&](size_t Job, llvm::StringRef Reply) {
              Replies[Job] += Reply;
              return llvm::Error::success();
            }))
      return Problem;
    return Replies;
  }

  llvm::Expected<std::vector<Outcome>>
  tryTests(const std::vector<fep::Test> &Tests, Watcher MayGoOn = goOn) const {
    std::vector<Outcome> Outcomes(Tests.size());
    if (llvm::Error Problem = collectOutcomes(
            Setup, Tests.size(),
            [&](Sandbox &Box, size_t Job) {
              return Box.run(Shell, Tests[Job], MayGoOn);
            },
            [&](size_t Job, Outcome Run) { Outcomes[Job] = std::move(Run); }))
      return Problem;
    return Outcomes;
  }

  std::vector<Outcome> runAll(const std::vector<std::string> &Scripts,
                              Watcher MayGoOn = goOn) const {
    std::vector<fep::Test> Tests;
    Tests.reserve(Scripts.size());
    for (const std::string &Text : Scripts)
      Tests.push_back(script(Text));
    llvm::Expected<std::vector<Outcome>> Outcomes = tryTests(Tests, MayGoOn);
    if (Outcomes)
      return *Outcomes;
    ADD_FAILURE() << llvm::toString(Outcomes.takeError());
    return std::vector<Outcome>(Scripts.size());
  }

  Outcome run(const std::string &Text, Watcher MayGoOn = goOn) const {
    return runAll({Text}, MayGoOn).front();
  }

  std::optional<ScratchFolder> Home;
  WorkerSetup Setup;
  Launch Shell{"/bin/sh", "sh", {}, {}};

private:
  bool hasNamespaces() const {
    auto Pids =
        replies(1, [](Sandbox &, size_t) { return std::to_string(getpid()); });
    return llvm::cantFail(std::move(Pids)).front() == "1";
  }
};

} // namespace fep

#endif
