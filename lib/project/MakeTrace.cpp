// Finds tests by watching `make` run them, through trace-shell.sh.

#include "project/IgnoredLines.h"
#include "project/MakeTests.h"
#include "project/Runners.h"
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

Texts readList(const std::string &Path) {
  const std::string Bytes =
      llvm::expectedToOptional(readFile(Path)).value_or("");
  Texts Items;
  for (const llvm::StringRef Item : llvm::split(Bytes, '\0'))
    Items.push_back(Item.str());
  Items.pop_back();
  return Items;
}

std::vector<ShellCall> readCalls(const std::string &Trace) {
  std::set<fs::path> InOrder;
  for (const fs::path &File : fs::directory_iterator(Trace))
    if (File.extension() == ".words")
      InOrder.insert(fs::path(File).replace_extension());
  std::vector<ShellCall> Calls;
  for (const std::string Line : InOrder) {
    const Texts Words = readList(Line + ".words");
    if (Words.size() < 4)
      continue;
    ShellCall Next = {
        Line + ".words",
        Words[0],
        Words[1],
        Words[2],
        {Words.begin() + 3, Words.end()},
        ownVariables(readList(Line + ".environment")),
        readList(Line + ".wrote"),
        datesOf(Line + ".words").Changed,
        datesOf(Line + ".ended").Changed,
        fs::exists(Line),
        !llvm::expectedToOptional(readFile(Line)).value_or("").empty(),
        fs::exists(Line + ".built"),
        fs::exists(Line + ".nested"),
        fs::exists(Line + ".failed"),
        fs::exists(Line + ".forgiven"),
        fs::exists(Line + ".made")};
    Next.Make = llvm::StringRef(Line).rsplit('-').second;
    // A call of Automake's driver has no target. It takes the target of the
    // line that calls it.
    if (const ShellCall *Outer = callAt(Calls, Next.Start);
        Outer && Next.Target.empty() && !Next.option("--test-name").empty())
      std::tie(Next.Target, Next.Needs) = std::tie(Outer->Target, Outer->Needs);
    Calls.push_back(std::move(Next));
  }
  return Calls;
}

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
    return llvm::is_contained(Found.Calls, callAt(Calls, Time));
  });
  if (!Spoiled)
    return Spoiled.takeError();

  // A recipe that builds its target and runs it must not seem done next time.
  const fs::file_time_type LongAgo = std::chrono::file_clock::from_sys(
      std::chrono::system_clock::from_time_t(1));
  for (const std::string &Path : Found.TargetPaths)
    if (std::error_code Ignored; fs::is_regular_file(Path, Ignored))
      fs::last_write_time(Path, LongAgo, Ignored);
  return Spoiled;
}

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

/// Brings up to date all that the tests need, and runs none of them.
static std::string refreshCommand(const Workspace &In,
                                  const std::string &Command,
                                  const MakeTests &Seen) {
  std::string Refresh = withoutTargets(In, Command, Seen.Targets) +
                        " -j \"$FEP_JOBS\"" +
                        (Seen.HasAutomakeTests ? " TESTS=" : "");
  if (!Seen.Deleted.empty())
    Refresh +=
        " " + shellWord("--eval=.SECONDARY: " + llvm::join(Seen.Deleted, " "));
  return Refresh;
}

/// Runs \p Command with our shell, and finds its tests.
///
/// A failing test stops make and hides the tests after it, and the user who
/// skips that test would lose those too. So make runs again, up to \p Retries
/// times. The folder \p Forgiven collects the failed lines, which then count as
/// passing.
static llvm::Expected<FoundTests> trace(const Workspace &In,
                                        const std::string &Command,
                                        const fs::path &Forgiven,
                                        unsigned Retries) {
  llvm::Expected<ScratchFolder> Trace = ScratchFolder::create();
  if (!Trace)
    return Trace.takeError();
  // Lead programs to the runtime by a beacon, and preload nothing. Any
  // LD_PRELOAD that a recipe has is then its own.
  const Beacon Shown;
  const Texts Variables = {"FEP_TRACE=" + Trace->path(),
                           "FEP_FORGIVE=" + Forgiven.string()};
  llvm::Expected<Checkpoint> Before = Checkpoint::take(In.root());
  if (!Before)
    return Before.takeError();
  Workspace Testing = In;
  Testing.MayDownload = false;
  Testing.CommandSeconds = MakeTimeFactor * In.TestSeconds;
  Testing.AlsoWritable.push_back(Trace->path());
  llvm::Expected<CommandResult> Result =
      Testing.attempt(traced(In, Command) + " -k", Variables);
  if (!Result)
    return Result.takeError();
  std::vector<ShellCall> Calls = readCalls(Trace->path());
  if (Result->WasStopped)
    return tookTooLong(In, Command, Calls);

  std::map<std::string, std::string> Shells;
  const auto ShellIn = [&](const std::string &Folder) {
    std::string &Known = Shells[Folder];
    return Known.empty() ? Known = shellIn(In, Folder) : Known;
  };
  MakeTests Seen = testsAmong(Calls, In.sources(), ShellIn, Result->Succeeded);
  bool IsSpoiled = false;
  if (llvm::Error Problem = undoTests(*Before, Calls, Seen).moveInto(IsSpoiled))
    return Problem;
  llvm::Expected<bool> IsCorrected = correctShells(In, Calls, ShellIn);
  if (!IsCorrected)
    return IsCorrected.takeError();
  if (*IsCorrected && Retries > 0)
    return trace(In, Command, Forgiven, Retries - 1);
  if (!Seen.Stops.empty() && Retries > 0) {
    std::error_code Ignored;
    for (const fs::path Words : Seen.Stops)
      fs::rename(Words, Forgiven / Words.filename(), Ignored);
    return trace(In, Command, Forgiven, Retries - 1);
  }
  if (!Seen.Stops.empty())
    warn("'" + printable(Command) +
         "' fails in so many places that some of its tests may not have been "
         "found");
  if (llvm::Error Problem =
          markIgnoredLines(Testing, Command, *Trace, Seen, Calls))
    return Problem;
  if (llvm::any_of(Calls, std::mem_fn(&ShellCall::IsIgnored)))
    Seen = testsAmong(Calls, In.sources(), ShellIn, Result->Succeeded);

  FoundTests Found = {{runnerOf(In, Command, Seen)},
                      {},
                      Seen.Targets,
                      Seen.TargetPaths,
                      Seen.Generates,
                      Seen.BuildsApart};
  const std::string Refresh = refreshCommand(In, Command, Seen);
  Found.Refresh = {Refresh};
  // A test that fails is reported with its own output later. Anything else that
  // fails may have kept tests from being seen.
  if (IsSpoiled || !Seen.Deleted.empty() ||
      (!Result->Succeeded && Seen.HasAutomakeTests))
    if (llvm::Error Problem = In.run(Refresh))
      return Problem;
  if (!Result->Succeeded && !Seen.HasAutomakeTests && Seen.Stops.empty())
    return In.failure(Command, Result->Messages);
  return Found;
}

llvm::Expected<FoundTests> traceMake(const Workspace &In,
                                     const std::string &Command) {
  llvm::Expected<ScratchFolder> Forgiven = ScratchFolder::create();
  if (!Forgiven)
    return Forgiven.takeError();
  // Say so, since this takes as long as the tests do.
  llvm::errs() << "  running '" << printable(Command)
               << "' to find the tests\n";
  return trace(In, Command, Forgiven->path(), /*Retries=*/8);
}

} // namespace fep
