// Finds tests by watching `make` run them, through trace-shell.sh.

#include "project/BuildAhead.h"
#include "project/IgnoredLines.h"
#include "project/KeptTrace.h"
#include "project/MakeTests.h"
#include "project/Runners.h"
#include "project/SlowLines.h"
#include "project/TracedMake.h"
#include "support/Beacon.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

/// The lines of each test's own target, except for the tests that Automake's
/// harness runs.
std::set<std::string>
ownLinesOf(llvm::ArrayRef<std::vector<TestTarget>> Targets) {
  std::set<std::string> Lines;
  for (const std::vector<TestTarget> &OfTest : Targets)
    if (!OfTest.back().IsOfAutomake)
      Lines.insert(OfTest.back().Lines.begin(), OfTest.back().Lines.end());
  return Lines;
}

/// Makes the `TestRunner` for \p Command. To run only some tests, it names them
/// to Automake's harness. Make cannot be told that of other tests, so our shell
/// skips the lines of those that are not wanted.
TestRunner runnerOf(const Workspace &In, const std::string &Command,
                    const MakeTests &Found) {
  const auto AsTest = [Root = In.root(), Sources = In.sources()](
                          const std::string &Name, const std::string &Line) {
    Test Made = makeShellTest(Name, Line, Sources);
    Made.Command.Environment = {"MAKEFLAGS=", "FEP_ROOT=" + Root};
    return Made;
  };
  const std::string WithoutHarness =
      traced(In, Command) + (Found.HasAutomakeTests ? " TESTS=" : "");
  const auto Only = [=, Targets = Found.TargetsOfTests](
                        llvm::ArrayRef<size_t> Tests) {
    std::set<std::string> Skipped = ownLinesOf(Targets);
    std::map<std::string, std::set<std::string>> LogsByFolder;
    bool HasRecipe = false;
    for (const size_t Test : Tests)
      for (const TestTarget &Each : Targets[Test]) {
        for (const std::string &Line : Each.Lines)
          Skipped.erase(Line);
        HasRecipe |= !Each.IsOfAutomake;
        if (Each.IsOfAutomake)
          LogsByFolder[Each.Folder].insert(Each.Name);
      }
    Texts Parts;
    for (const auto &[Folder, Logs] : LogsByFolder)
      Parts.push_back(shellCommand({"make", "-C", Folder, "check-TESTS",
                                    "TEST_LOGS=" + llvm::join(Logs, " ")}));
    if (HasRecipe)
      Parts.push_back(Skipped.empty() && Parts.empty()
                          ? Command
                          : "FEP_SKIP=" + shellWord(llvm::join(Skipped, "\n")) +
                                " " + WithoutHarness);
    return AsTest("", llvm::join(Parts, " && "));
  };
  return {Found.Tests, AsTest(Command, Command), Only};
}

/// Leaves the workspace as if it had been built and no test had run. Returns
/// whether some of the build must be made again.
llvm::Expected<bool> undoTests(const Checkpoint &Before,
                               llvm::ArrayRef<ShellCall> Calls,
                               const MakeTests &Found) {
  llvm::Expected<bool> Spoiled = Before.undo([&](FileTime Time) {
    const ShellCall *Call = callAt(Calls, Time);
    return Call && (Call->IsExcused || llvm::is_contained(Found.Calls, Call));
  });
  makeOutdated(Found.TargetPaths);
  return Spoiled;
}

/// Brings up to date all that the tests need, and runs none of them.
std::string refreshCommand(const Workspace &In, const std::string &Command,
                           const MakeTests &Seen) {
  return withoutTargets(In, Command, Seen.Targets) + " -j \"$FEP_JOBS\"" +
         (Seen.HasAutomakeTests ? " TESTS=" : "") + keepingFiles(Seen.Deleted);
}

FoundTests foundTestsOf(const Workspace &In, const std::string &Command,
                        const MakeTests &Seen) {
  return {{runnerOf(In, Command, Seen)},
          {refreshCommand(In, Command, Seen)},
          Seen.Targets,
          Seen.TargetPaths,
          Seen.Generates,
          Seen.BuildsApart};
}

/// Runs a call of make with our shell, as often as it takes to find its tests.
class MakeTracer {
public:
  /// The folder \p Forgiven collects failed lines, which then count as passing.
  MakeTracer(const Workspace &In, const std::string &Command,
             const Checkpoint &Before, fs::path Forgiven)
      : In(In), Command(Command), Before(Before),
        Forgiven(std::move(Forgiven)) {}

  llvm::Expected<FoundTests> run() {
    if (llvm::Error Problem =
            buildAhead(In, Command, Before).moveInto(HasBuiltAhead))
      return Problem;
    constexpr unsigned MostRetries = 8;
    for (unsigned Retries = 0;; ++Retries) {
      llvm::Expected<ScratchFolder> Trace = ScratchFolder::create();
      if (!Trace)
        return Trace.takeError();
      if (llvm::Error Problem = trace(*Trace))
        return Problem;
      llvm::Expected<bool> Repeats =
          Retries < MostRetries ? prepareRetry() : false;
      if (!Repeats)
        return Repeats.takeError();
      if (!*Repeats)
        return conclude(*Trace);
    }
  }

private:
  Workspace testing(const ScratchFolder &Trace) const {
    Workspace Testing = In;
    Testing.Step = "the search for tests, by '" + printable(Command) + "'";
    Testing.MayDownload = false;
    Testing.CommandSeconds = MakeTimeFactor * In.TestSeconds;
    Testing.AlsoWritable.push_back(Trace.path());
    return Testing;
  }

  void findTests() {
    Seen = testsAmong(Calls, In, std::bind_front(shellIn, std::cref(In)),
                      Ended.Succeeded);
  }

  /// Runs make once, finds the tests, and undoes what they wrote.
  llvm::Error trace(const ScratchFolder &Trace) {
    Workspace Testing = testing(Trace);
    if (SlowSeconds)
      Testing.MayGoOn = stopperOfSlowLines(Trace.path(), *SlowSeconds);
    // Lead programs to the runtime by a beacon, and preload nothing. Any
    // LD_PRELOAD that a recipe has is then its own.
    const Beacon Shown;
    const std::string Make = traced(In, Command) + " -k";
    Before.expectTests();
    llvm::Error Problem =
        Testing
            .attempt(Make, {"FEP_TRACE=" + Trace.path(),
                            "FEP_FORGIVE=" + Forgiven.string()})
            .moveInto(Ended);
    Calls = readCalls(Trace.path());
    if (!Problem && Ended.WasStopped)
      return tookTooLong(In, Command, Calls);
    // The lines that were under way at the deadline are undone as tests are.
    for (ShellCall &Each : Calls)
      if (Problem && Each.End == 0) {
        Each.End = std::numeric_limits<FileTime>::max();
        Each.IsExcused = true;
      }
    findTests();
    return llvm::joinErrors(std::move(Problem),
                            undoTests(Before, Calls, Seen).moveInto(IsSpoiled));
  }

  /// Returns whether the trace is worth repeating, after a change that helps.
  llvm::Expected<bool> prepareRetry() {
    MayBuildAhead &= !writesSourceAside(Calls);
    // Stopping a line must not break the build.
    const bool StoppedTooMuch =
        llvm::any_of(Calls, std::mem_fn(&ShellCall::WasStopped)) &&
        (Seen.BuildIsCutShort || hasFailedOutsideTests());
    if (StoppedTooMuch)
      SlowSeconds.reset();
    if (StoppedTooMuch || (HasBuiltAhead && !MayBuildAhead)) {
      HasBuiltAhead = false;
      if (llvm::Error Problem = Before.undoAll())
        return Problem;
      return true;
    }
    llvm::Expected<bool> IsCorrected =
        correctShells(In, Calls, std::bind_front(shellIn, std::cref(In)));
    if (!IsCorrected || *IsCorrected)
      return IsCorrected;
    // A failing test stops make and hides the tests after it. The user who
    // skips that test would lose those too.
    std::error_code Ignored;
    for (const fs::path Words : Seen.Stops)
      fs::rename(Words, Forgiven / Words.filename(), Ignored);
    return !Seen.Stops.empty();
  }

  bool hasFailedOutsideTests() const {
    return !Ended.Succeeded && !Seen.HasAutomakeTests && Seen.Stops.empty();
  }

  llvm::Expected<FoundTests> conclude(const ScratchFolder &Trace) {
    if (!Seen.Stops.empty())
      warn("'" + printable(Command) +
           "' fails in so many places that some of its tests may not have been "
           "found");
    if (llvm::Error Problem =
            markIgnoredLines(testing(Trace), Command, Trace, Seen, Calls))
      return Problem;
    if (llvm::any_of(Calls, std::mem_fn(&ShellCall::IsIgnored)))
      findTests();
    // A test that fails is reported with its own output later. Anything else
    // that fails may have kept tests from being seen.
    if (IsSpoiled || !Seen.Deleted.empty() ||
        (!Ended.Succeeded && Seen.HasAutomakeTests))
      if (llvm::Error Problem = In.run(refreshCommand(In, Command, Seen)))
        return Problem;
    if (hasFailedOutsideTests())
      return In.failure(Command, Ended.Messages);
    if (Ended.Succeeded)
      if (llvm::Error Problem =
              keepTrace(In, Command, Calls, Seen, MayBuildAhead))
        return Problem;
    return foundTestsOf(In, Command, Seen);
  }

  const Workspace &In;
  const std::string &Command;
  const Checkpoint &Before;
  const fs::path Forgiven;
  std::optional<double> SlowSeconds = In.SlowSeconds;
  bool MayBuildAhead = true, HasBuiltAhead = false;

  // What the last run of make has given.
  CommandResult Ended;
  std::vector<ShellCall> Calls;
  MakeTests Seen;
  bool IsSpoiled = false;
};

} // namespace

bool isMake(llvm::StringRef Command) {
  return Command.split(' ').first == "make" &&
         Command.find_first_of(";&|<>\n") == llvm::StringRef::npos;
}

std::string withoutTargets(const Workspace &In, const std::string &Command,
                           llvm::ArrayRef<std::string> Targets) {
  return "FEP_SKIP=" + shellWord(llvm::join(Targets, "\n")) + " " +
         traced(In, Command);
}

llvm::Expected<FoundTests> traceMake(const Workspace &In,
                                     const std::string &Command) {
  llvm::Expected<Checkpoint> Before = Checkpoint::take(In.root());
  if (!Before)
    return Before.takeError();
  llvm::Expected<std::optional<MakeTests>> Kept =
      recallTrace(In, Command, *Before);
  if (!Kept)
    return Kept.takeError();
  if (const std::optional<MakeTests> &Known = *Kept) {
    makeOutdated(Known->TargetPaths);
    return foundTestsOf(In, Command, *Known);
  }
  llvm::Expected<ScratchFolder> Forgiven = ScratchFolder::create();
  if (!Forgiven)
    return Forgiven.takeError();
  // Say so, since this takes as long as the tests do.
  llvm::errs() << "  running '" << printable(Command)
               << "' to find the tests\n";
  return MakeTracer(In, Command, *Before, Forgiven->path()).run();
}

} // namespace fep
