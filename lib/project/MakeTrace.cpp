// Finds tests by watching `make` run them, through trace-shell.sh.

#include "project/MakeTests.h"
#include "project/Runners.h"
#include "report/Text.h"
#include "support/Beacon.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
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

/// How many times the limit for one test a whole run of `make` may take.
constexpr int TimeFactor = 20;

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
    // Automake's driver serves the target of the line that calls it.
    if (const ShellCall *Outer = callAt(Calls, Next.Start);
        Outer && Next.Target.empty() && !Next.option("--test-name").empty())
      std::tie(Next.Target, Next.Needs) = std::tie(Outer->Target, Outer->Needs);
    Calls.push_back(std::move(Next));
  }
  return Calls;
}

/// The Makefile's own choice of shell is lost to ours, so it is asked for that.
std::string shellIn(const Workspace &In, const std::string &Folder) {
  const auto Asked = llvm::expectedToOptional(
      In.attempt("make -s -C " + shellWord(Folder) +
                 " --eval='fep-shell: ; $(info fep-shell=$(SHELL))' fep-shell "
                 "2>/dev/null | sed -n 's/^fep-shell=//p'"));
  const llvm::StringRef Shell =
      Asked ? llvm::StringRef(Asked->Messages).trim() : "";
  return Shell.empty() ? "/bin/sh" : Shell.str();
}

/// Tells our shell of the folders in which it has stood for the wrong one.
/// Returns whether there are any.
llvm::Expected<bool> correctShells(const Workspace &In,
                                   llvm::ArrayRef<ShellCall> Calls,
                                   ShellLookup ShellIn) {
  std::set<std::string> Folders;
  for (const ShellCall &Each : Calls)
    if (Each.isRecipeLine())
      Folders.insert(Each.Folder);
  bool IsCorrected = false;
  for (const std::string &Folder : Folders) {
    const std::string Path =
        In.root() + "/bin/trace/shells" + Folder + "/shell";
    const std::string Own = ShellIn(Folder) + "\n";
    if (llvm::expectedToOptional(readFile(Path))
            .value_or(ShellIn(In.sources()) + "\n") == Own)
      continue;
    if (llvm::Error Problem = writeFile(Path, Own))
      return Problem;
    IsCorrected = true;
  }
  return IsCorrected;
}

std::string traced(const Workspace &In, const std::string &Command) {
  return "FEP_SHELL=" + shellWord(shellIn(In, In.sources())) + " " + Command +
         " SHELL=\"$FEP_ROOT/bin/trace/sh\" 'FEP_TARGET=$@' 'FEP_NEEDS=$^ $|'";
}

llvm::Error tookTooLong(const Workspace &In, const std::string &Command,
                        llvm::ArrayRef<ShellCall> Calls) {
  Texts Notes = {fmt::format("it may take {} times --timeout; raise that, or "
                             "name other targets in fep.toml, as in: test = "
                             "\"make quick-check\"",
                             TimeFactor),
                 "its output is in " + printable(In.log())};
  if (!Calls.empty())
    Notes.insert(Notes.begin(),
                 "it was running: " +
                     clipped(Calls.back().Arguments.back(), 200));
  return broken(
      fmt::format("'{}' does not end within {:g} s without any mutant",
                  printable(Command), TimeFactor * In.TestSeconds),
      Notes);
}

/// Runs make with one line of a test failing, to learn whether make then
/// passes. It does not tell its shell which failures it ignores.
class FailureProbe {
public:
  FailureProbe(const Workspace &In, const ScratchFolder &Trace,
               const MakeTests &Found, llvm::MutableArrayRef<ShellCall> Calls)
      : In(In), Trace(Trace), Found(Found), Calls(Calls) {
    const std::set<const ShellCall *> OfTests(Found.Calls.begin(),
                                              Found.Calls.end());
    for (const auto &[Index, Line] : llvm::enumerate(Calls))
      if (Line.isRecipeLine() && !Line.Target.ends_with(".log") &&
          OfTests.contains(&Line))
        Lines.push_back(Index);
  }

  /// Finds the lines that their own make ignores, as after `-`. Only the line's
  /// target is made, and no line does anything.
  llvm::Error findIgnoredLines() {
    const std::string Make = "FEP_DRY=1 " + traced(In, "make");
    std::string Script;
    for (const size_t Index : Lines)
      Script += failing(
          Index, Make + " -C " +
                     shellCommand({Calls[Index].Folder, Calls[Index].Target}));
    if (llvm::Error Problem = run(Script))
      return Problem;
    for (const size_t Index : Lines)
      Calls[Index].IsIgnored = hasPassed(Index);
    return llvm::Error::success();
  }

  /// Finds the makes within \p Command whose failure is ignored, as before
  /// `||`. All but the tests' programs really runs, since a later line may look
  /// at it.
  llvm::Error findIgnoredMakes(const std::string &Command) {
    std::map<std::string, std::vector<size_t>> ByMake;
    std::set<std::string> Programs;
    for (const size_t Index : Lines) {
      const ShellCall &Line = Calls[Index];
      if (!Line.IsIgnored && callAt(Calls, Line.Start))
        ByMake[Line.Make].push_back(Index);
      if (Line.RanProgram && !Line.Recursed)
        Programs.insert(Line.key());
    }
    if (ByMake.empty())
      return llvm::Error::success();
    const std::string Make =
        traced(In, Command) + (Found.HasAutomakeTests ? " TESTS=" : "");
    llvm::Expected<Checkpoint> Before = Checkpoint::take(In.root());
    if (!Before)
      return Before.takeError();
    for (const std::vector<size_t> &Own : llvm::make_second_range(ByMake)) {
      std::set<std::string> Skipped = Programs;
      Skipped.erase(Calls[Own.front()].key());
      if (llvm::Error Problem = run(failing(
              Own.front(),
              "FEP_SKIP=" + shellWord(llvm::join(Skipped, "\n")) + " " + Make)))
        return Problem;
      const FileTime Start = datesOf(Trace.path("probe.sh")).Changed;
      if (llvm::Error Problem =
              Before->undo([&](FileTime Time) { return Time >= Start; })
                  .takeError())
        return Problem;
      for (const size_t Index : Own)
        Calls[Index].IsIgnored = hasPassed(Own.front());
    }
    return llvm::Error::success();
  }

private:
  std::string markOf(size_t Index) const {
    return Trace.path(fmt::format("passed-{}", Index));
  }
  /// Make came to the line, and passed.
  bool hasPassed(size_t Index) const { return fs::exists(markOf(Index)); }

  std::string failing(size_t Index, const std::string &Make) const {
    return fmt::format("FEP_FAIL={0} FEP_MARK={1} {2} || rm -f {1}\n",
                       shellWord(Calls[Index].key()), shellWord(markOf(Index)),
                       Make);
  }

  llvm::Error run(const std::string &Script) const {
    if (Script.empty())
      return llvm::Error::success();
    if (llvm::Error Problem = writeFile(Trace.path("probe.sh"), Script))
      return Problem;
    llvm::Expected<CommandResult> Result = In.attempt(
        "sh " + shellWord(Trace.path("probe.sh")) + " >/dev/null 2>&1");
    if (Result && Result->WasStopped)
      return tookTooLong(In, "make", {});
    return Result.takeError();
  }

  const Workspace &In;
  const ScratchFolder &Trace;
  const MakeTests &Found;
  llvm::MutableArrayRef<ShellCall> Calls;
  /// The indices of the tests' lines among those.
  std::vector<size_t> Lines;
};

/// Automake's harness can be told which tests to run. The lines of other tests
/// can only be left out, by our shell.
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
    std::set<std::string> Skipped;
    for (const std::vector<TestTarget> &OfTest : Targets)
      if (!OfTest.back().IsOfAutomake)
        Skipped.insert(OfTest.back().Lines.begin(), OfTest.back().Lines.end());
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

/// Leaves the workspace as if it had been built and no test had run.
llvm::Error undoTests(const Checkpoint &Before, llvm::ArrayRef<ShellCall> Calls,
                      const MakeTests &Found) {
  llvm::Expected<Texts> Spoiled = Before.undo([&](FileTime Time) {
    return llvm::is_contained(Found.Calls, callAt(Calls, Time));
  });
  if (!Spoiled)
    return Spoiled.takeError();
  if (!Spoiled->empty())
    warn("tests changed what make had just made for them, and start from that "
         "change: " +
             someOf(*Spoiled, 5),
         {"a mutant that fails to make it may survive; make such files in the "
          "recipe of the test"});
  // A recipe that builds its target and runs it must not seem done next time.
  const fs::file_time_type LongAgo = std::chrono::file_clock::from_sys(
      std::chrono::system_clock::from_time_t(1));
  for (const std::string &Path : Found.TargetPaths)
    if (std::error_code Ignored; fs::is_regular_file(Path, Ignored))
      fs::last_write_time(Path, LongAgo, Ignored);
  return llvm::Error::success();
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

/// A failure hides the tests after it, which the user would lose by skipping
/// it. So make runs again, up to \p Retries times, with the lines in the folder
/// \p Forgiven passing.
static llvm::Expected<Suite> trace(const Workspace &In,
                                   const std::string &Command,
                                   const fs::path &Forgiven, unsigned Retries) {
  llvm::Expected<ScratchFolder> Trace = ScratchFolder::create();
  if (!Trace)
    return Trace.takeError();
  // With nothing preloaded, any LD_PRELOAD that a recipe has is its own.
  const Beacon Shown;
  const Texts Variables = {"FEP_TRACE=" + Trace->path(),
                           "FEP_FORGIVE=" + Forgiven.string()};
  llvm::Expected<Checkpoint> Before = Checkpoint::take(In.root());
  if (!Before)
    return Before.takeError();
  Workspace Testing = In;
  Testing.MayDownload = false;
  Testing.CommandSeconds = TimeFactor * In.TestSeconds;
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
  if (llvm::Error Problem = undoTests(*Before, Calls, Seen))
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
  FailureProbe Probe(Testing, *Trace, Seen, Calls);
  if (llvm::Error Problem = Probe.findIgnoredLines())
    return Problem;
  if (llvm::Error Problem = Probe.findIgnoredMakes(Command))
    return Problem;
  if (llvm::any_of(Calls, std::mem_fn(&ShellCall::IsIgnored)))
    Seen = testsAmong(Calls, In.sources(), ShellIn, Result->Succeeded);

  Suite Found = {{runnerOf(In, Command, Seen)},
                 {},
                 Seen.Targets,
                 Seen.TargetPaths,
                 Seen.Generates,
                 Seen.BuildsApart};
  std::string Refresh = withoutTargets(In, Command, Seen.Targets) +
                        " -j \"$FEP_JOBS\"" +
                        (Seen.HasAutomakeTests ? " TESTS=" : "");
  if (!Seen.Deleted.empty())
    Refresh +=
        " " + shellWord("--eval=.SECONDARY: " + llvm::join(Seen.Deleted, " "));
  Found.Refresh = {Refresh};
  // A test that fails is reported with its own output later. Anything else that
  // fails may have kept tests from being seen.
  if (!Seen.Deleted.empty() || (!Result->Succeeded && Seen.HasAutomakeTests))
    if (llvm::Error Problem = In.run(Refresh))
      return Problem;
  if (!Result->Succeeded && !Seen.HasAutomakeTests && Seen.Stops.empty())
    return In.failure(Command, Result->Messages);
  return Found;
}

llvm::Expected<Suite> traceMake(const Workspace &In,
                                const std::string &Command) {
  llvm::Expected<ScratchFolder> Forgiven = ScratchFolder::create();
  if (!Forgiven)
    return Forgiven.takeError();
  // This takes as long as the tests do.
  llvm::errs() << "  running '" << printable(Command)
               << "' to find the tests\n";
  return trace(In, Command, Forgiven->path(), /*Retries=*/8);
}

} // namespace fep
