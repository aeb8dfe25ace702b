#include "project/MakeTests.h"

#include "model/Language.h"
#include "project/CommandText.h"
#include "project/Mirror.h"
#include "project/RecipeGroups.h"
#include "project/Runners.h"
#include "support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fnmatch.h>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;
using Lines = RecipeLines;
/// A set of tests, which are numbered in the order in which they ran.
using Indices = std::set<size_t>;

std::string pathOf(const ShellCall &From, llvm::StringRef Name) {
  return (fs::path(From.Folder) / Name.str()).lexically_normal();
}

Texts prerequisitesOf(const ShellCall &Line) {
  llvm::SmallVector<llvm::StringRef> Names;
  llvm::SplitString(Line.Needs, Names);
  Texts Paths;
  for (const llvm::StringRef Name : Names)
    Paths.push_back(pathOf(Line, Name));
  return Paths;
}

bool runsProgram(const Lines &Recipe) {
  return llvm::any_of(Recipe, std::mem_fn(&ShellCall::RanProgram));
}

bool isExcused(const Lines &Recipe) {
  return llvm::any_of(Recipe, std::mem_fn(&ShellCall::IsExcused));
}

/// Groups the calls into recipes, one for each target, in the order in which
/// they ended. For an Automake test, the call of its driver stands for the
/// recipe.
std::vector<Lines> recipesOf(llvm::ArrayRef<ShellCall> Calls) {
  std::map<std::string, Lines> ByTarget;
  for (const ShellCall &Each : Calls)
    if (Each.isRecipeLine())
      ByTarget[pathOf(Each, Each.Target)].push_back(&Each);
    else if (!Each.option("--test-name").empty())
      ByTarget[pathOf(Each, Each.Target.empty() ? Each.Words : Each.Target)] = {
          &Each};
  std::vector<Lines> Recipes;
  llvm::append_range(Recipes, llvm::make_second_range(ByTarget));
  std::ranges::sort(Recipes, {}, [](const Lines &Recipe) {
    return std::pair(Recipe.back()->End, -Recipe.back()->Start);
  });
  return Recipes;
}

constexpr const char *OwnDriver = "it has a LOG_DRIVER of the project's own";

bool isAutomakesOwn(const ShellCall &Driver, llvm::StringRef Name) {
  const std::string Path = pathOf(Driver, Driver.Arguments.front());
  return fs::path(Path).filename() == Name.str() &&
         llvm::StringRef(llvm::expectedToOptional(readFile(Path)).value_or(""))
             .contains("maintained in Automake");
}

ListedTest automakeTest(const ShellCall &Driver, std::string Name) {
  const auto Start = llvm::find(Driver.Arguments, "--");
  std::string Line = shellCommand(Texts(Start + 1, Driver.Arguments.end()));
  const bool MustFail = Driver.option("--expect-failure") == "yes";
  if (MustFail && Driver.option("--enable-hard-errors") == "no")
    Line += "; status=$?; exit $((status == 99 ? 1 : status))";
  Test T = makeShellTest(std::move(Name), Line, Driver.Folder);
  T.Command.SkipCode = 77;
  if (MustFail)
    T.Command.Wanted = Ending::FailureOrCrash;
  ListedTest Listed = {std::move(T),
                       Driver.Folder + (MustFail ? " XFAIL" : "")};
  if (isAutomakesOwn(Driver, "tap-driver.sh"))
    Listed.Direct.Command.Read = llvm::is_contained(Driver.Arguments, "--merge")
                                     ? ReadStreams::Both
                                     : ReadStreams::Output;
  else if (!isAutomakesOwn(Driver, "test-driver"))
    Listed.Unmodelled = OwnDriver;
  Listed.OutputMayExcuse =
      MustFail || llvm::is_contained(Driver.Arguments, "--ignore-exit");
  return Listed;
}

class TestFinder {
public:
  TestFinder(const Workspace &In, ShellLookup ShellIn, bool MakeSucceeded)
      : In(In), Sources(In.sources()), ShellIn(ShellIn),
        MakeSucceeded(MakeSucceeded) {}

  MakeTests read(llvm::ArrayRef<ShellCall> Calls) {
    const std::vector<Lines> Recipes = recipesOf(Calls);
    for (const Lines &Recipe : Recipes)
      if (const ShellCall &First = *Recipe.front();
          First.isRecipeLine() && !runsProgram(Recipe) &&
          llvm::any_of(Recipe, std::mem_fn(&ShellCall::builds)) &&
          fs::is_regular_file(pathOf(First, First.Target)))
        for (const std::string &Path : prerequisitesOf(First))
          BuildInputs.insert(Path);
    for (const Lines &Recipe : Recipes)
      readRecipe(Recipe);
    findDeleted(Recipes);
    for (const Step &Each : Steps) {
      std::vector<const Test *> Earlier;
      std::vector<TestTarget> &Targets = Found.TargetsOfTests.emplace_back();
      for (const size_t Index : Each.Needs) {
        Earlier.push_back(&Steps[Index].Alone.Direct);
        Targets.push_back(Steps[Index].Target);
      }
      Targets.push_back(Each.Target);
      Found.Tests.emplace_back(Each.Alone).Direct =
          runAfter(Earlier, Each.Alone.Direct);
    }
    return std::move(Found);
  }

private:
  struct Step {
    ListedTest Alone;
    TestTarget Target;
    std::set<std::string> Wrote;
    Indices Needs;
  };

  std::string nameOf(const ShellCall &Each, const std::string &Name) const {
    return fs::path(pathOf(Each, Name)).lexically_relative(Sources);
  }

  void readRecipe(const Lines &Recipe) {
    const ShellCall &First = *Recipe.front();
    const std::string Target = pathOf(First, First.Target);
    const Indices Declared = declaredNeeds(Recipe);
    const size_t Earlier = Steps.size();
    // Measured code may also generate a part of the build.
    const bool Generates =
        fs::is_regular_file(Target) &&
        (isSourceCode(Target) || BuildInputs.contains(Target));
    Found.Generates |=
        Generates &&
        llvm::any_of(Recipe, std::mem_fn(&ShellCall::RanMeasuredCode));
    Found.BuildIsCutShort |= Generates && isExcused(Recipe);
    if (!First.isRecipeLine())
      addAutomakeTest(First, Declared);
    else if (runsProgram(Recipe) && First.isOfHarness())
      addDrivenTest(Recipe, Declared);
    else if (!Generates && runsProgram(Recipe))
      addRecipe(Recipe, Declared);
    else if (const Indices Checked = checkedBy(Recipe, Declared);
             !Generates && !Checked.empty())
      addRecipe(Recipe, Checked);
    else if (tidiesUp(Recipe))
      Found.Targets.push_back(First.Target);
    Indices &Own = WritersFor[Target] = Declared;
    for (size_t Index = Earlier; Index < Steps.size(); ++Index)
      if (!Steps[Index].Wrote.empty() || Stopped.contains(Index))
        Own.insert(Index);
  }

  void findDeleted(llvm::ArrayRef<Lines> Recipes) {
    std::set<std::string> Needed;
    for (const ShellCall *Line : Found.Calls)
      for (const std::string &Path : prerequisitesOf(*Line))
        Needed.insert(Path);
    for (const Lines &Recipe : Recipes)
      if (const std::string Path =
              pathOf(*Recipe.back(), Recipe.back()->Target);
          Recipe.back()->MadeFile && Needed.contains(Path) &&
          !fs::exists(Path) && !llvm::is_contained(Found.TargetPaths, Path))
        Found.Deleted.push_back(Recipe.back()->Target);
  }

  /// The tests that left files for the prerequisites of \p Recipe.
  Indices declaredNeeds(const Lines &Recipe) const {
    Indices Needs;
    for (const std::string &Path : prerequisitesOf(*Recipe.front()))
      if (const auto Known = WritersFor.find(Path); Known != WritersFor.end())
        Needs.insert(Known->second.begin(), Known->second.end());
    return Needs;
  }

  static std::set<std::string> writtenBy(const Lines &Own) {
    std::set<std::string> Names;
    for (const ShellCall *Line : Own) {
      Names.insert(Line->Wrote.begin(), Line->Wrote.end());
      for (const char *OfDriver : {"--log-file", "--trs-file"})
        Names.erase(fs::path(Line->option(OfDriver)).filename());
    }
    return Names;
  }

  /// The commands of \p Own, joined with the contents of the programs and
  /// scripts that they name.
  std::string textOf(const Lines &Own) const {
    std::string Text;
    std::set<std::shared_ptr<NamedProgram>> Seen;
    for (const ShellCall *Line : Own) {
      const std::string Command = Line->isRecipeLine()
                                      ? Line->Arguments.back()
                                      : Line->option("--test-name");
      const CommandText Named(Command, Line->Folder, Sources);
      Text += Named.Scripts;
      for (const std::shared_ptr<NamedProgram> &Program : Named.Programs)
        if (Seen.insert(Program).second)
          Text += Program->Bytes + "\n";
    }
    return Text;
  }

  /// The tests that \p Own seems to need. For each file that its text mentions
  /// and that it does not write itself, that is the last test to write the
  /// file.
  Indices mentionedNeeds(const Lines &Own) const {
    if (LastWriter.empty())
      return {};
    const std::string Text = textOf(Own);
    const std::set<std::string> Wrote = writtenBy(Own);
    Indices Needs;
    for (const auto &[Name, Index] : LastWriter)
      if (!Wrote.contains(Name) && mentions(Text, Name))
        Needs.insert(Index);
    return Needs;
  }

  /// The tests whose files \p Recipe may check. The recipe itself runs no
  /// measured code.
  Indices checkedBy(Lines Recipe, Indices Declared) const {
    const bool IsOfBuild =
        Recipe.back()->MadeFile ||
        llvm::any_of(Recipe, std::mem_fn(&ShellCall::builds));
    llvm::erase_if(Recipe, [](const ShellCall *Line) {
      return Line->builds() || onlyRuns(Line->Arguments.back(),
                                        {":", "echo", "make", "mkdir", "printf",
                                         "rm", "touch", "true"});
    });
    // The recipe that sums up Automake's logs is no test.
    if (Recipe.empty() ||
        (Found.HasAutomakeTests && Recipe.front()->Target.ends_with(".log")))
      return {};
    Declared.merge(mentionedNeeds(Recipe));
    if (!IsOfBuild || isExcused(Recipe))
      Declared.insert(Stopped.begin(), Stopped.end());
    if (!Declared.empty() || IsOfBuild)
      return Declared;
    // The recipe may put the files' names together, or find them by a pattern
    // or in a folder.
    const std::string Text = textOf(Recipe);
    const bool Searches = llvm::is_contained(Text, '*') ||
                          mentions(Text, "find") || mentions(Text, "-r");
    for (const auto &[Name, Writer] : LastWriter)
      if (const std::string Suffix = fs::path(Name).extension();
          Searches ||
          (!Suffix.empty() && llvm::StringRef(Text).contains(Suffix)))
        Declared.insert(Writer);
    return Declared;
  }

  /// Whether \p Recipe only removes files that tests wrote. Such a recipe may
  /// fail if the tests have not run.
  bool tidiesUp(const Lines &Recipe) const {
    return llvm::all_of(Recipe,
                        [](const ShellCall *Line) {
                          return onlyRuns(Line->Arguments.back(),
                                          {"echo", "rm"});
                        }) &&
           !mentionedNeeds(Recipe).empty();
  }

  void add(ListedTest Alone, const Lines &Own, Indices Needs,
           bool IsOfAutomake = false) {
    Found.HasAutomakeTests |= IsOfAutomake;
    Texts &Environment = Alone.Direct.Command.Environment;
    Environment.insert(Environment.begin(), Own.front()->Environment.begin(),
                       Own.front()->Environment.end());
    if (llvm::any_of(Own, [](const ShellCall *Line) {
          return Line->IsExcused && !Line->WasStopped;
        }))
      Needs.insert(Stopped.begin(), Stopped.end());
    if (llvm::any_of(Own, std::mem_fn(&ShellCall::WasStopped)))
      Stopped.insert(Steps.size());
    Needs.merge(mentionedNeeds(Own));
    for (const size_t Index : Indices(Needs))
      Needs.insert(Steps[Index].Needs.begin(), Steps[Index].Needs.end());
    Alone.RunsAlone = IsOfAutomake;
    Alone.IsSlow = isExcused(Own) || llvm::any_of(Needs, [&](size_t Index) {
                     return Steps[Index].Alone.IsSlow;
                   });
    TestTarget Target = {
        Own.front()->Folder, Own.front()->Target, IsOfAutomake, {}};
    for (const ShellCall *Line : Own)
      Target.Lines.push_back(Line->key());
    Steps.push_back({std::move(Alone), std::move(Target), writtenBy(Own),
                     std::move(Needs)});
    for (const std::string &Name : Steps.back().Wrote)
      LastWriter[Name] = Steps.size() - 1;
    llvm::append_range(Found.Calls, Own);
  }

  void addAutomakeTest(const ShellCall &Driver, const Indices &Needs) {
    if (Driver.Arguments.end() - llvm::find(Driver.Arguments, "--") < 2)
      return;
    add(automakeTest(Driver, nameOf(Driver, Driver.option("--test-name"))),
        {&Driver}, Needs, /*IsOfAutomake=*/true);
  }

  /// Adds a test of Automake's harness whose driver is not a script for
  /// `$(SHELL)`, so that the trace has no call of the driver.
  void addDrivenTest(const Lines &Recipe, const Indices &Needs) {
    const ShellCall &Line = *Recipe.front();
    const std::string Name =
        nameOf(Line, fs::path(Line.Target).replace_extension());
    add({makeShellTest(Name, Line.Arguments.back(), Line.Folder), Line.Folder,
         OwnDriver},
        Recipe, Needs, /*IsOfAutomake=*/true);
  }

  /// Removes from \p Recipe the lines that only print, and those that build
  /// what no mutant can change. \p FollowsWriter says that an earlier test left
  /// files, which a line might compile.
  static void keepTesting(Lines &Recipe, bool FollowsWriter) {
    Lines Kept;
    for (const ShellCall *Line : Recipe) {
      const bool MayCompileOutput = FollowsWriter && !Line->Recursed;
      if (Line->RanProgram ||
          (Line->builds() ? MayCompileOutput
                          : !onlyRuns(Line->Arguments.back(), {"echo"})))
        Kept.push_back(Line);
      FollowsWriter |= Line->RanProgram && !Line->Wrote.empty();
    }
    Recipe = std::move(Kept);
  }

  void addRecipe(Lines Recipe, const Indices &Needs) {
    const ShellCall &First = *Recipe.front();
    Found.Targets.push_back(First.Target);
    Found.TargetPaths.push_back(pathOf(First, First.Target));
    Found.BuildsApart &= llvm::none_of(Recipe, std::mem_fn(&ShellCall::builds));
    // Make goes on after a failure only where the line says to ignore it.
    const ShellCall *Last = Recipe.back();
    const ShellCall *Fatal =
        !MakeSucceeded && Last->Failed && !Last->Forgiven ? Last : nullptr;
    if (Fatal)
      Found.Stops.push_back(Fatal->Words);
    const auto IsIgnored = [&](const ShellCall *Line) {
      return Line->IsIgnored ||
             (Line->Failed && !Line->Forgiven && Line != Fatal);
    };
    keepTesting(Recipe, !Needs.empty());
    const std::string Shell = ShellIn(First.Folder);
    const std::string Kind = pathOf(First, First.Target);

    // If each line is just a program with no arguments, each becomes a test of
    // its own. Such programs seldom work on each other's results.
    std::vector<Test> Apart;
    for (const ShellCall *Line : Recipe) {
      Test Alone =
          makeShellTest("", Line->Arguments.back(), First.Folder, Shell);
      Alone.Name = nameOf(First, Alone.Command.Executable);
      if (!IsIgnored(Line) && Line->RanProgram && Alone.Arguments.empty())
        Apart.push_back(std::move(Alone));
    }
    if (Apart.size() == Recipe.size()) {
      for (const auto &[Alone, Line] : llvm::zip_equal(Apart, Recipe))
        add({std::move(Alone), Kind}, {Line}, Needs);
      return;
    }
    const std::string Name = nameOf(First, First.Target);
    const std::vector<Lines> Groups =
        isSkipped(Name) ? std::vector<Lines>()
                        : groupLines(Recipe, In.root(), IsIgnored);
    if (Groups.empty()) {
      Test Whole = testOfLines(Name, Recipe, IsIgnored);
      if (Whole.Line != Recipe.front()->Arguments.back())
        Whole.Line = "the recipe of make's target " + First.Target;
      return add({std::move(Whole), Kind}, Recipe, Needs);
    }
    for (const Lines &Group : Groups)
      add({testOfLines(Name + GroupSeparator + titleOf(Group, Sources), Group,
                       IsIgnored),
           Kind},
          Group, Needs);
    // The lines that no group has are not the build's either.
    llvm::append_range(Found.Calls, Recipe);
  }

  /// A recipe that `skip-tests` names stays one test, under that name.
  bool isSkipped(const std::string &Name) const {
    return llvm::any_of(In.SkipTests, [&](const std::string &Pattern) {
      return Pattern == Name || fnmatch(Pattern.c_str(), Name.c_str(), 0) == 0;
    });
  }

  Test
  testOfLines(std::string Name, const Lines &Own,
              llvm::function_ref<bool(const ShellCall *)> IsIgnored) const {
    const ShellCall &First = *Own.front();
    const std::string Shell = ShellIn(First.Folder);
    if (Own.size() == 1 && First.Arguments[0] == "-c" && !IsIgnored(&First))
      return makeShellTest(std::move(Name), First.Arguments.back(),
                           First.Folder, Shell);
    std::string Script;
    Texts Commands;
    for (const ShellCall *Line : Own) {
      Script += Shell + " " + shellCommand(Line->Arguments) +
                (IsIgnored(Line) ? " || true\n" : " || exit\n");
      Commands.push_back(Line->Arguments.back());
    }
    Test Made = makeShellTest(std::move(Name), Script, First.Folder);
    Made.Line = llvm::join(Commands, "\n");
    return Made;
  }

  const Workspace &In;
  const std::string Sources;
  ShellLookup ShellIn;
  const bool MakeSucceeded;
  /// The prerequisites of the recipes that only build.
  std::set<std::string> BuildInputs;
  std::vector<Step> Steps;
  /// The tests that were stopped, and whose files are therefore unknown.
  Indices Stopped;
  /// By a target's path, the tests that wrote files while it or its
  /// prerequisites were made.
  std::map<std::string, Indices> WritersFor;
  /// By a file's name, the last test that wrote it.
  std::map<std::string, size_t> LastWriter;
  MakeTests Found;
};

} // namespace

std::string ShellCall::key() const {
  return Folder + "/" + Target + " " + llvm::join(Arguments, " ");
}

bool ShellCall::isOfHarness() const {
  return isRecipeLine() && Target.ends_with(".log") &&
         llvm::StringRef(Arguments.back()).contains("--trs-file");
}

std::string ShellCall::option(llvm::StringRef Name) const {
  const auto Found = llvm::find(Arguments, Name);
  return Arguments.end() - Found < 2 ? "" : Found[1];
}

const ShellCall *callAt(llvm::ArrayRef<ShellCall> Calls, FileTime Time) {
  for (const ShellCall &Each : llvm::reverse(Calls))
    if (Each.Start < Time && Time <= Each.End)
      return &Each;
  return nullptr;
}

MakeTests testsAmong(llvm::ArrayRef<ShellCall> Calls, const Workspace &In,
                     ShellLookup ShellIn, bool MakeSucceeded) {
  return TestFinder(In, ShellIn, MakeSucceeded).read(Calls);
}

} // namespace fep
