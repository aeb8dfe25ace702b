// Finds tests by watching `make` run them, through trace-shell.sh.

#include "project/Runners.h"
#include "report/Text.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <map>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

/// One call of make's shell.
struct Call {
  /// The file that holds its folder, its target and its arguments.
  fs::path Words;
  std::string Folder, Target;
  Texts Arguments, Environment;
  bool RanProgram = false;
  /// It ran the compiler, or more of `make`.
  bool Built = false;
  bool Failed = false;
  /// It failed, which would have stopped make, but make was not told.
  bool Forgiven = false;

  bool isRecipeLine() const {
    return Arguments.size() == 2 && Arguments[0].starts_with("-") &&
           !Target.empty() && !fs::is_regular_file(fs::path(Folder) / Target);
  }
  /// The value of one of the options of Automake's test driver.
  std::string option(llvm::StringRef Name) const {
    const auto Found = llvm::find(Arguments, Name);
    return Arguments.end() - Found < 2 ? "" : Found[1];
  }
};

Texts readList(const std::string &Path) {
  const std::string Bytes =
      llvm::expectedToOptional(readFile(Path)).value_or("");
  Texts Items;
  for (const llvm::StringRef Item : llvm::split(Bytes, '\0'))
    Items.push_back(Item.str());
  Items.pop_back();
  return Items;
}

/// Of what a recipe had in its environment, the part that its Makefile set.
Texts ownVariables(Texts Environment) {
  llvm::erase_if(Environment, [](llvm::StringRef Variable) {
    const auto [Name, Value] = Variable.split('=');
    const char *Ours = std::getenv(Name.str().c_str());
    return (Ours && Value == Ours) || Name.starts_with("FEP_") ||
           Name.starts_with("MAKE") ||
           llvm::is_contained({"_", "CCACHE_DISABLE", "LD_PRELOAD", "MFLAGS",
                               "OLDPWD", "PWD", "SHELL", "SHLVL"},
                              Name);
  });
  return Environment;
}

std::vector<Call> readCalls(const std::string &Trace) {
  std::set<fs::path> InOrder;
  for (const fs::path &File : fs::directory_iterator(Trace))
    if (File.extension() == ".words")
      InOrder.insert(fs::path(File).replace_extension());
  std::vector<Call> Calls;
  for (const std::string Line : InOrder)
    if (const Texts Words = readList(Line + ".words"); Words.size() > 2)
      Calls.push_back({Line + ".words",
                       Words[0],
                       Words[1],
                       {Words.begin() + 2, Words.end()},
                       ownVariables(readList(Line + ".environment")),
                       fs::exists(Line),
                       fs::exists(Line + ".built"),
                       fs::exists(Line + ".failed"),
                       fs::exists(Line + ".forgiven")});
  return Calls;
}

class TestFinder {
public:
  TestFinder(const Workspace &In, std::string Shell, bool MakeSucceeded)
      : In(In), Shell(std::move(Shell)), MakeSucceeded(MakeSucceeded) {}

  void read(llvm::ArrayRef<Call> Calls) {
    std::vector<std::vector<const Call *>> Recipes;
    std::map<std::pair<std::string, std::string>, size_t> Known;
    for (const Call &Each : Calls) {
      if (!Each.option("--test-name").empty()) {
        addAutomakeTest(Each);
      } else if (Each.isRecipeLine()) {
        const auto [Entry, IsNew] =
            Known.try_emplace({Each.Folder, Each.Target}, Recipes.size());
        Recipes.resize(Recipes.size() + (IsNew ? 1 : 0));
        Recipes[Entry->second].push_back(&Each);
      }
    }
    for (const std::vector<const Call *> &Lines : Recipes)
      if (llvm::any_of(Lines, std::mem_fn(&Call::RanProgram)))
        addRecipe(Lines);
  }

  std::vector<Test> Tests;
  /// Those whose recipes are tests.
  Texts Targets;
  bool HasAutomakeTests = false;
  /// No test is built by the recipe that runs it.
  bool BuildsApart = true;
  /// The `Words` of the lines at which make gave up on a test.
  std::vector<fs::path> Stops;

private:
  std::string nameOf(const Call &Each, const std::string &Name) const {
    return (fs::path(Each.Folder) / Name)
        .lexically_normal()
        .lexically_relative(In.sources());
  }

  void addAutomakeTest(const Call &Driver) {
    const auto Start = llvm::find(Driver.Arguments, "--");
    if (Driver.Arguments.end() - Start < 2)
      return;
    Test &T = Tests.emplace_back(makeShellTest(
        nameOf(Driver, Driver.option("--test-name")),
        shellCommand(Texts(Start + 1, Driver.Arguments.end())), Driver.Folder));
    T.Command.Environment = Driver.Environment;
    T.Command.SkipCode = 77;
    if (Driver.option("--expect-failure") == "yes")
      T.Command.Wanted = Ending::FailureOrCrash;
    if (Driver.Arguments.front().ends_with("tap-driver.sh"))
      T.Command.FailPatterns = {TapFailure};
    HasAutomakeTests = true;
  }

  void addRecipe(std::vector<const Call *> Lines) {
    const Call &First = *Lines.front();
    Targets.push_back(First.Target);
    BuildsApart &= llvm::none_of(Lines, std::mem_fn(&Call::Built));
    // Make goes on after a failure only where the line says to ignore it.
    const Call *Last = Lines.back();
    const Call *Fatal =
        !MakeSucceeded && Last->Failed && !Last->Forgiven ? Last : nullptr;
    if (Fatal)
      Stops.push_back(Fatal->Words);
    const auto IsIgnored = [&](const Call *Line) {
      return Line->Failed && !Line->Forgiven && Line != Fatal;
    };
    llvm::erase_if(Lines, [](const Call *Line) {
      const llvm::StringRef Text = Line->Arguments[1];
      return !Line->RanProgram &&
             (Line->Built || (Text.starts_with("echo") &&
                              Text.find_first_of(">|;&") == Text.npos));
    });

    // Programs that take no argument can hardly work on each other's results.
    std::vector<Test> Apart;
    std::string Script;
    for (const Call *Line : Lines) {
      Test Alone = makeShellTest("", Line->Arguments[1], First.Folder, Shell);
      Alone.Name = nameOf(First, Alone.Command.Executable);
      if (!IsIgnored(Line) && Line->RanProgram && Alone.Arguments.empty())
        Apart.push_back(std::move(Alone));
      Script += Shell + " " + shellCommand(Line->Arguments) +
                (IsIgnored(Line) ? " || true\n" : " || exit\n");
    }
    if (Apart.size() < Lines.size()) {
      const bool IsOneLine = Lines.size() == 1 && First.Arguments[0] == "-c" &&
                             !IsIgnored(Lines[0]);
      Apart = {makeShellTest(nameOf(First, First.Target),
                             IsOneLine ? Lines[0]->Arguments[1] : Script,
                             First.Folder, Shell)};
      if (!IsOneLine)
        Apart[0].Line = "the recipe of make's target " + First.Target;
    }
    for (Test &T : Apart) {
      T.Command.Environment = First.Environment;
      Tests.push_back(std::move(T));
    }
  }

  const Workspace &In;
  std::string Shell;
  bool MakeSucceeded;
};

/// The Makefile's own choice of shell is lost to ours.
std::string shellOf(const Workspace &In) {
  const std::string Makefile =
      llvm::expectedToOptional(readFile(In.sources() + "/Makefile"))
          .value_or("");
  return llvm::StringRef(Makefile).contains("bash") ? "/bin/bash" : "/bin/sh";
}

std::string traced(const Workspace &In, const std::string &Command) {
  return "FEP_SHELL=" + shellOf(In) + " " + Command +
         " SHELL=\"$(command -v trace-shell) @\\$@\"";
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
  Texts Variables = preloadVariables();
  Variables.insert(Variables.end(), {"FEP_TRACE=" + Trace->path(),
                                     "FEP_FORGIVE=" + Forgiven.string()});
  llvm::Expected<CommandResult> Result =
      In.attempt(traced(In, Command) + " -k", Variables);
  if (!Result)
    return Result.takeError();

  TestFinder Finder(In, shellOf(In), Result->Succeeded);
  Finder.read(readCalls(Trace->path()));
  if (!Finder.Stops.empty() && Retries > 0) {
    std::error_code Ignored;
    for (const fs::path &Words : Finder.Stops)
      fs::rename(Words, Forgiven / Words.filename(), Ignored);
    return trace(In, Command, Forgiven, Retries - 1);
  }
  if (!Finder.Stops.empty())
    warn("'" + printable(Command) +
         "' fails in so many places that some of its tests may not have been "
         "found");
  Suite Found = {std::move(Finder.Tests), std::nullopt, Finder.Targets};
  const std::string Refresh = withoutTargets(In, Command, Finder.Targets) +
                              " -j \"$FEP_JOBS\"" +
                              (Finder.HasAutomakeTests ? " TESTS=" : "");
  if (Finder.BuildsApart)
    Found.Refresh = {Refresh};
  // A test that fails is reported with its own output later. Anything else that
  // fails may have kept tests from being seen.
  if (!Result->Succeeded && Finder.HasAutomakeTests)
    if (llvm::Error Problem = In.run(Refresh))
      return Problem;
  if (!Result->Succeeded && !Finder.HasAutomakeTests && Finder.Stops.empty())
    return In.failure(Command, Result->Messages);
  return Found;
}

llvm::Expected<Suite> traceMake(const Workspace &In,
                                const std::string &Command) {
  llvm::Expected<ScratchFolder> Forgiven = ScratchFolder::create();
  if (!Forgiven)
    return Forgiven.takeError();
  // This takes as long as the tests do, and has no limit.
  llvm::errs() << "  running '" << printable(Command)
               << "' to find the tests\n";
  return trace(In, Command, Forgiven->path(), /*Retries=*/8);
}

} // namespace fep
