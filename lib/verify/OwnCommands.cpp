#include "verify/OwnCommands.h"

#include "project/BuildSystems.h"
#include "project/Ceedling.h"
#include "project/Config.h"
#include "project/FileTests.h"
#include "project/UnrunPrograms.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Files.h"
#include "verify/MakeOmissions.h"
#include "verify/OmittedLines.h"
#include "verify/ResultFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace fep {
namespace {

using Runner = OwnCommands::Runner;
using Texts = std::vector<std::string>;

/// Which of the usual targets for tests the Makefile has.
llvm::Expected<Texts> makeTargets(const ProjectCopy &Copy) {
  auto Rules = Copy.workspace().attempt(
      Copy.workspace().layout().make() +
      " -npq .DEFAULT 2>/dev/null | grep -E '^(check|(run[-_]?)?tests?):'");
  if (!Rules)
    return Rules.takeError();
  Texts Targets;
  for (const std::string Target :
       {"check", "test", "tests", "run_tests", "run-tests", "runtests",
        "run_test", "run-test", "runtest"})
    if (llvm::StringRef("\n" + Rules->Messages).contains("\n" + Target + ":"))
      Targets.push_back(Target);
  return Targets;
}

Texts cmakeBuild(const Recipe &Built) {
  Texts Commands = {"cmake --build ../out -j \"$FEP_JOBS\""};
  // Only the run knows which programs of tests `all` leaves out.
  for (const llvm::StringRef Command : Built.Build)
    if (Command.starts_with("cmake --build") && Command.contains(" --target "))
      Commands.push_back(Command.str());
  return Commands;
}

/// The commands of the test programs that the Makefile builds and does not run.
Texts unrunPrograms(const Results &Stored) {
  Texts Commands;
  for (const Test &T : Stored.Tests)
    if (!T.CaseOf && namesUnrunProgram(T.Name))
      Commands.push_back(T.Name);
  return Commands;
}

/// Adds a command to \p Settings for each file that its tables of tests name. A
/// shell finds those files, as it would for a developer.
llvm::Error addTestsOfFiles(const ProjectCopy &Copy, Config &Settings) {
  for (const TestsOfFiles &Table : Settings.PerFile) {
    llvm::Expected<CommandResult> Listed = Copy.workspace().attempt(
        "set -- " + shellCommand(Table.Files) +
        R"sh(; IFS=; for file in $@; do [ ! -f "$file" ] || printf '%s\0' "$file"; done)sh");
    if (!Listed)
      return Listed.takeError();
    std::set<llvm::StringRef> Paths;
    for (const llvm::StringRef Path : llvm::split(Listed->Messages, '\0'))
      // The configure step may have added files.
      if (!Path.empty() &&
          Copy.files().contains(
              std::filesystem::path(Path.str()).lexically_normal()))
        Paths.insert(Path);
    for (const llvm::StringRef Path : Paths)
      Settings.Test.push_back(commandForFile(Table, Path.str()));
  }
  return llvm::Error::success();
}

/// One run of a project's tests.
class SuiteRun {
public:
  SuiteRun(const Results &Stored, const ProjectCopy &Copy,
           const SuiteRequest &Request)
      : Stored(Stored), Copy(Copy), Request(Request),
        Variables(Request.Variables) {
    for (const auto &[Index, T] : llvm::enumerate(Stored.Tests))
      if (!T.CaseOf)
        Indices[T.Name] = Index;
  }

  llvm::Expected<SuiteResult> run(const OwnCommands &Commands) {
    if (llvm::Error Problem = Commands.Kind == Runner::CTest   ? runCTest()
                              : Commands.Kind == Runner::Meson ? runMeson()
                              : Commands.Kind == Runner::Ceedling
                                  ? runCeedling()
                                  : runShell(Commands))
      return Problem;
    return std::move(Result);
  }

private:
  /// The runner's name for a stored test. The store numbers those that repeat.
  std::string plainName(size_t Index) const {
    const std::string &Name = Stored.Tests[Index].Name;
    const auto [First, Number] = llvm::StringRef(Name).rsplit('#');
    return !Number.empty() && llvm::all_of(Number, llvm::isDigit) &&
                   Indices.contains(First)
               ? First.str()
               : Name;
  }

  /// The stored test to which the runner's next result with this \p Name
  /// belongs.
  std::optional<size_t> takeTest(const std::string &Name) {
    const unsigned Count = ++Seen[Name];
    const auto Found =
        Indices.find(Count == 1 ? Name : fmt::format("{}#{}", Name, Count));
    return Found == Indices.end() ? std::nullopt : std::optional(Found->second);
  }

  std::set<std::string> namesThatCount() const {
    std::set<std::string> Names;
    for (const auto &Entry : Indices)
      if (!Request.Ignored.contains(Entry.second))
        Names.insert(plainName(Entry.second));
    return Names;
  }

  /// The runner's names for the ignored tests. A name is left out if a test
  /// that counts shares it, or needs the files of that test.
  Texts namesToOmit() const {
    std::set<std::string> Names;
    if (Request.OmitsIgnored)
      for (const size_t Index : Request.Ignored)
        if (!Stored.Tests[Index].CaseOf &&
            Stored.Histories[Index].SetAside != OnlyPrepares)
          Names.insert(plainName(Index));
    Texts Omitted;
    std::ranges::set_difference(Names, namesThatCount(),
                                std::back_inserter(Omitted));
    return Omitted;
  }

  /// Returns whether \p Command has succeeded.
  llvm::Expected<bool> start(const std::string &Command) {
    llvm::Expected<CommandResult> Ran =
        Copy.test(Command, std::max(0.1, Request.Seconds - secondsSince(Start)),
                  Variables);
    if (!Ran)
      return Ran.takeError();
    Result.Messages += Ran->Messages;
    if (Ran->WasStopped)
      Result.Whole = Verdict::TimedOut;
    return Ran->Succeeded;
  }

  /// Takes in how a command ended, and what its runner says of each test.
  void conclude(bool Succeeded, llvm::ArrayRef<RunnerResult> Reported) {
    if (Result.Whole == Verdict::TimedOut)
      return;
    bool IgnoredFailed = false, OtherFailed = false;
    for (const auto &[Name, Failed] : Reported) {
      const std::optional<size_t> Index = takeTest(Name);
      const bool IsIgnored = Index && Request.Ignored.contains(*Index);
      (IsIgnored ? IgnoredFailed : OtherFailed) |= Failed.value_or(false);
      if (Index && Failed && !IsIgnored)
        Result.ByTest[*Index] =
            *Failed ? Verdict::Different : Verdict::Survived;
    }
    if (!Succeeded && (OtherFailed || !IgnoredFailed))
      Result.Whole = Verdict::Different;
  }

  static std::string textOf(const std::string &Path) {
    return llvm::expectedToOptional(readFile(Path)).value_or("");
  }

  llvm::Error runCTest() {
    const std::string Report = Copy.workspace().root() + "/results.xml";
    Texts Words = {
        "ctest", "--test-dir",         "../out", "-j1", "--output-junit",
        Report,  "--output-on-failure"};
    const TestPreset Preset =
        testPresetOf(Copy.workspace(), buildFolderOf(Copy.workspace()));
    llvm::append_range(Words, Preset.Filter);
    llvm::append_range(Variables, Preset.Environment);
    if (const Texts Omitted = namesToOmit(); !Omitted.empty()) {
      // CTest heeds only the last -E.
      const auto Own = llvm::find(Words, "-E");
      Words.insert(
          Words.end(),
          {"-E",
           (Own == Words.end() ? "" : Own[1] + "|") + "^(" +
               llvm::join(llvm::map_range(Omitted, llvm::Regex::escape), "|") +
               ")$"});
    }
    llvm::Expected<bool> Succeeded = start(shellCommand(Words));
    if (!Succeeded)
      return Succeeded.takeError();
    conclude(*Succeeded, readCTestResults(textOf(Report)));
    return llvm::Error::success();
  }

  /// Meson puts the project and the suites before a name, in a form that
  /// depends on its version.
  std::string withoutSuites(llvm::StringRef Name) const {
    for (const llvm::StringRef Plain :
         {Name, Name.split(" / ").second, Name.split(':').second})
      if (Indices.contains(Plain))
        return Plain.str();
    return Name.str();
  }

  llvm::Error runMeson() {
    Texts Words = {"meson",
                   "test",
                   "-C",
                   "../out",
                   "--no-rebuild",
                   "--num-processes",
                   "1",
                   "--print-errorlogs"};
    // Meson takes the names of the tests to run, in which a colon would end the
    // name of a subproject.
    if (!namesToOmit().empty()) {
      Words.emplace_back("--");
      for (const std::string &Name : namesThatCount())
        Words.push_back(llvm::is_contained(Name, ':') ? ":" + Name : Name);
    }
    llvm::Expected<bool> Succeeded = start(shellCommand(Words));
    if (!Succeeded)
      return Succeeded.takeError();
    // The log is named after the default test setup, if there is one.
    std::vector<RunnerResult> Reported;
    std::error_code NoLogs;
    for (const std::filesystem::path &Log : std::filesystem::directory_iterator(
             buildFolderOf(Copy.workspace()) + "/meson-logs", NoLogs))
      if (Log.stem().native().starts_with("testlog") &&
          Log.extension() == ".json")
        Reported = readMesonResults(textOf(Log));
    for (RunnerResult &Each : Reported)
      Each.Name = withoutSuites(Each.Name);
    conclude(*Succeeded, Reported);
    return llvm::Error::success();
  }

  llvm::Error runCeedling() {
    Texts Tasks;
    if (namesToOmit().empty())
      Tasks = {"test:all"};
    else
      for (const std::string &Name : namesThatCount())
        Tasks.push_back(Name.starts_with("ceedling ") ? "test:all"
                                                      : "test:" + Name);
    llvm::Expected<bool> Succeeded =
        start(ceedlingCommand(Copy.workspace().layout(), Tasks));
    if (!Succeeded)
      return Succeeded.takeError();
    conclude(*Succeeded, {});
    return llvm::Error::success();
  }

  /// The results of Automake's tests, less those that an earlier command has
  /// given.
  std::vector<RunnerResult> automakeResults() const {
    std::vector<RunnerResult> Reported;
    for (const auto &Entry : Indices) {
      const std::string Name = Entry.first().str();
      if (Seen.contains(Name))
        continue;
      for (const std::string &Path : automakeFiles(Copy.placeOf(Name), ".trs"))
        if (const std::string Text = textOf(Path); !Text.empty()) {
          Reported.push_back({Name, automakeTestFailed(Text)});
          break;
        }
    }
    return Reported;
  }

  llvm::Error tellMakeToOmit(const Texts &Names) {
    std::string Variable, More;
    if (llvm::Error Problem = omitFromMake(Copy, Names).moveInto(Variable))
      return Problem;
    if (llvm::Error Problem =
            omitLines(Copy, Stored, Request.Ignored).moveInto(More))
      return Problem;
    Variables.push_back(Variable + " " + More);
    return llvm::Error::success();
  }

  llvm::Error runShell(const OwnCommands &Commands) {
    const Texts Omitted = namesToOmit();
    if (!Omitted.empty())
      if (llvm::Error Problem = tellMakeToOmit(Omitted))
        return Problem;
    for (const std::string &Command : Commands.Test) {
      // A call of make is many tests, even if it is stored as one more.
      const bool IsOneTest =
          Indices.contains(Command) && !Command.starts_with("make ");
      if (Result.Whole == Verdict::TimedOut ||
          (IsOneTest && llvm::is_contained(Omitted, Command)))
        continue;
      // Automake would stop after the first folder in which a test fails.
      const bool GoesOn =
          Commands.Kind == Runner::Make && !Commands.IsWrittenByHand;
      llvm::Expected<bool> Succeeded = start(Command + (GoesOn ? " -k" : ""));
      if (!Succeeded)
        return Succeeded.takeError();
      conclude(*Succeeded,
               IsOneTest ? std::vector<RunnerResult>{{Command, !*Succeeded}}
                         : automakeResults());
    }
    return llvm::Error::success();
  }

  const Results &Stored;
  const ProjectCopy &Copy;
  const SuiteRequest &Request;
  const Clock::time_point Start = Clock::now();
  Texts Variables;
  /// The indices of the stored tests that are not cases, by name.
  llvm::StringMap<size_t> Indices;
  /// How many results each of the runner's names has had.
  llvm::StringMap<unsigned> Seen;
  SuiteResult Result;
};

} // namespace

llvm::Expected<OwnCommands> findOwnCommands(const Results &Stored,
                                            const ProjectCopy &Copy) {
  const Recipe &Built = Stored.From.Built;
  llvm::Expected<Config> Settings =
      readConfig(Stored.From.Project + "/" + ConfigPath);
  if (!Settings)
    return Settings.takeError();
  if (llvm::Error Problem = addTestsOfFiles(Copy, *Settings))
    return Problem;
  OwnCommands Found;
  if (Built.System == "cmake") {
    Found = {cmakeBuild(Built), Runner::CTest, {"ctest"}, false};
  } else if (Built.System == "meson") {
    Found = {{"ninja -C ../out -j \"$FEP_JOBS\" all meson-test-prereq"},
             Runner::Meson,
             {"meson test"},
             false};
  } else if (Built.System == "ceedling") {
    // Ceedling builds the tests as it runs them. Other commands need them
    // built.
    Found = {Settings->Test.empty() ? Texts{"true"} : Built.Build,
             Runner::Ceedling,
             {"ceedling test:all"}};
  } else if (const Texts Programs = unrunPrograms(Stored);
             Settings->Test.empty() && !Programs.empty()) {
    // Only the run knows which targets build those programs.
    return OwnCommands{Built.Build, Runner::Given, Programs};
  } else if (Built.System != ConfigPath) {
    Found = {makeCommands(Copy.workspace()),
             Runner::Make,
             {},
             Built.System != "autotools"};
    llvm::Expected<Texts> Targets =
        Settings->Test.empty() ? makeTargets(Copy) : Texts();
    if (!Targets)
      return Targets.takeError();
    for (const std::string &Target : *Targets)
      Found.Test.push_back(Copy.workspace().layout().make() + " " + Target);
    // Plain `make` may make that target too, and so run the tests twice.
    if (!Targets->empty())
      Found.Build.back() += " -o " + Targets->front();
  }
  if (!Settings->Build.empty()) {
    Found.Build = Settings->Build;
    Found.IsWrittenByHand = true;
  }
  if (!Settings->Test.empty()) {
    Found.Test = Settings->Test;
    Found.Kind = Runner::Given;
  }
  if (Found.Build.empty() || Found.Test.empty())
    return badInput("the project no longer has the commands that built and "
                    "tested it",
                    {"put back its fep.toml or its Makefile, or repeat 'fep "
                     "run'"});
  return Found;
}

llvm::Expected<SuiteResult> runOwnTests(const Results &Stored,
                                        const OwnCommands &Commands,
                                        const ProjectCopy &Copy,
                                        const SuiteRequest &Request) {
  return SuiteRun(Stored, Copy, Request).run(Commands);
}

} // namespace fep
