// Lists the tests of CTest and of Meson, which both describe them in JSON.
// Runners.h declares the functions.

#include "project/Prerequisites.h"
#include "project/Runners.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "support/Variables.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>

namespace fep {
namespace {

namespace json = llvm::json;
using Texts = std::vector<std::string>;

/// The member \p Key of \p Parent. Returns a default \p T if the member is
/// missing or has another type.
template <typename T> T member(const json::Value &Parent, llvm::StringRef Key) {
  T Result = {};
  json::Path::Root Ignored;
  const json::Object *Members = Parent.getAsObject();
  if (const json::Value *Found = Members ? Members->get(Key) : nullptr)
    if (!json::fromJSON(*Found, Result, Ignored))
      return {};
  return Result;
}

llvm::ArrayRef<json::Value> itemsOf(const json::Value *List) {
  const json::Array *Items = List ? List->getAsArray() : nullptr;
  return Items ? llvm::ArrayRef(Items->data(), Items->size())
               : llvm::ArrayRef<json::Value>();
}

llvm::Expected<json::Value> ask(const Workspace &In,
                                const std::string &Command) {
  llvm::Expected<CommandResult> Answer = In.attempt(Command);
  if (!Answer)
    return Answer.takeError();
  // The project's own scripts, such as CTestCustom, may print anything before
  // the answer.
  const llvm::StringRef Said = Answer->Messages;
  const llvm::StringRef Text = Said.take_front(Said.find_last_of("]}") + 1);
  for (size_t Start = Text.find_first_of("[{");
       Answer->Succeeded && Start != llvm::StringRef::npos;
       Start = Text.find_first_of("[{", Start + 1))
    if (auto Parsed = llvm::expectedToOptional(json::parse(Text.substr(Start))))
      return std::move(*Parsed);
  return In.failure(Command, Said);
}

/// Applies the entries `NAME=operation:value` of ENVIRONMENT_MODIFICATION.
void modifyEnvironment(Test &T, const Texts &Entries) {
  Texts &Environment = T.Command.Environment;
  // No value for a variable that is unset.
  std::map<std::string, std::optional<std::string>> Changes;
  for (const llvm::StringRef Entry : Entries) {
    const auto [Name, Rest] = Entry.split('=');
    const auto [Operation, Value] = Rest.split(':');
    std::optional<std::string> &Now =
        Changes.try_emplace(Name.str(), valueOf(Name, Environment))
            .first->second;
    const std::string Old = Now.value_or("");
    const char *Separator = Old.empty()                           ? ""
                            : Operation.starts_with("path_list")  ? ":"
                            : Operation.starts_with("cmake_list") ? ";"
                                                                  : "";
    if (Operation == "reset")
      Changes.erase(Name.str());
    else if (Operation == "unset")
      Now.reset();
    else if (Operation.ends_with("append"))
      Now = Old + Separator + Value.str();
    else if (Operation.ends_with("prepend"))
      Now = (Value + Separator + Old).str();
    else
      Now = Value.str();
  }
  Texts Unset;
  for (const auto &[Name, Value] : Changes)
    if (Value)
      Environment.push_back(Name + "=" + *Value);
    else
      Unset.push_back("--unset=" + Name);
  if (Unset.empty())
    return;
  Unset.push_back(std::exchange(T.Command.Executable, "/usr/bin/env"));
  T.Arguments.insert(T.Arguments.begin(), Unset.begin(), Unset.end());
}

struct CTestEntry {
  ListedTest Listed;
  /// The test's number as CTest counts, from 1.
  size_t Number = 0;
  Test Alone;
  Texts SetsUp, CleansUp, Requires, DependsOn;
  /// The test is a prerequisite whose work has been done in the workspace.
  bool IsDone = false;
};

llvm::Expected<std::optional<CTestEntry>> readEntry(const json::Value &Entry,
                                                    size_t Number,
                                                    const std::string &Build,
                                                    const Texts &Variables) {
  json::Value Properties = json::Object();
  for (const json::Value &Each :
       itemsOf(Entry.getAsObject()->get("properties")))
    (*Properties.getAsObject())[member<std::string>(Each, "name")] =
        *Each.getAsObject()->get("value");
  if (member<bool>(Properties, "DISABLED"))
    return std::nullopt;
  const auto Name = member<std::string>(Entry, "name");
  const auto Words = member<Texts>(Entry, "command");
  if (Words.empty())
    return broken("the program of test '" + printable(Name) + "' was not built",
                  {"if --build gave the build, make it there; or else give "
                   "fep.toml a build command that does"});
  const auto Folder = member<std::string>(Properties, "WORKING_DIRECTORY");
  CTestEntry Read = {{},
                     Number,
                     makeTest(Name, Words, Folder.empty() ? Build : Folder),
                     member<Texts>(Properties, "FIXTURES_SETUP"),
                     member<Texts>(Properties, "FIXTURES_CLEANUP"),
                     member<Texts>(Properties, "FIXTURES_REQUIRED"),
                     member<Texts>(Properties, "DEPENDS")};
  TestCommand &Rules = Read.Alone.Command;
  Rules.Environment = Variables;
  llvm::append_range(Rules.Environment,
                     member<Texts>(Properties, "ENVIRONMENT"));
  modifyEnvironment(Read.Alone,
                    member<Texts>(Properties, "ENVIRONMENT_MODIFICATION"));
  if (member<bool>(Properties, "WILL_FAIL"))
    Rules.Wanted = Ending::Failure;
  const auto Has = [&](llvm::StringRef Property) {
    return Properties.getAsObject()->get(Property) != nullptr;
  };
  ListedTest &Listed = Read.Listed;
  Listed.OutputMayExcuse = Has("PASS_REGULAR_EXPRESSION") ||
                           Has("SKIP_REGULAR_EXPRESSION") ||
                           Rules.Wanted != Ending::Success;
  for (const char *Property :
       {"PASS_REGULAR_EXPRESSION", "FAIL_REGULAR_EXPRESSION",
        "SKIP_REGULAR_EXPRESSION"})
    if (Has(Property))
      Rules.Read = ReadStreams::Both;
  for (const std::string Property : {"RESOURCE_GROUPS", "TIMEOUT_AFTER_MATCH"})
    if (Has(Property))
      Listed.Unmodelled = "it has " + Property;
  if (Has("REQUIRED_FILES") && (Has("DEPENDS") || Has("FIXTURES_REQUIRED")))
    Listed.Unmodelled = "it has REQUIRED_FILES that another test may make";
  for (const char *Property :
       {"DEPENDS", "ENVIRONMENT", "ENVIRONMENT_MODIFICATION",
        "FIXTURES_CLEANUP", "FIXTURES_REQUIRED", "FIXTURES_SETUP",
        "SKIP_RETURN_CODE", "WILL_FAIL"})
    Listed.Kind += Has(Property) ? Property : "";
  if (const auto Seconds = member<double>(Properties, "TIMEOUT"); Seconds > 0)
    Listed.TimeoutSeconds = Seconds;
  Rules.SkipCode = member<std::optional<int>>(Properties, "SKIP_RETURN_CODE");
  Rules.IsExclusive = member<bool>(Properties, "RUN_SERIAL") ||
                      !member<Texts>(Properties, "RESOURCE_LOCK").empty();
  return Read;
}

/// The tests of \p Build that are enabled, and that \p Preset chooses.
llvm::Expected<std::vector<CTestEntry>> listCTests(const Workspace &In,
                                                   const std::string &Build,
                                                   const TestPreset &Preset) {
  const std::string Command =
      "ctest --show-only=json-v1 --test-dir " + shellWord(Build);
  const auto TestsIn = [](const json::Value &Answer) {
    return itemsOf(Answer.getAsObject() ? Answer.getAsObject()->get("tests")
                                        : nullptr);
  };
  // Only the whole list gives the tests' numbers.
  auto Listed = ask(In, Command);
  if (!Listed)
    return Listed.takeError();
  auto Chosen = Preset.Filter.empty()
                    ? llvm::Expected<json::Value>(*Listed)
                    : ask(In, Command + " " + shellCommand(Preset.Filter));
  if (!Chosen)
    return Chosen.takeError();
  llvm::StringSet<> Names;
  for (const json::Value &Entry : TestsIn(*Chosen))
    Names.insert(member<std::string>(Entry, "name"));
  std::vector<CTestEntry> All;
  for (const auto &[Index, Entry] : llvm::enumerate(TestsIn(*Listed))) {
    if (!Names.contains(member<std::string>(Entry, "name")))
      continue;
    auto Read = readEntry(Entry, Index + 1, Build, Preset.Environment);
    if (!Read)
      return Read.takeError();
    if (*Read)
      All.push_back(std::move(**Read));
  }
  return All;
}

/// Adds to \p Earlier the tests that must run before \p Entry, each after those
/// that it needs itself.
void addEarlier(llvm::ArrayRef<CTestEntry> All, const CTestEntry &Entry,
                llvm::DenseSet<const CTestEntry *> &Seen,
                std::vector<const CTestEntry *> &Earlier) {
  for (const CTestEntry &Other : All) {
    const bool IsNeeded =
        llvm::is_contained(Entry.DependsOn, Other.Alone.Name) ||
        llvm::any_of(Other.SetsUp, [&](const std::string &Fixture) {
          return llvm::is_contained(Entry.Requires, Fixture) ||
                 llvm::is_contained(Entry.CleansUp, Fixture);
        });
    if (IsNeeded && Seen.insert(&Other).second) {
      addEarlier(All, Other, Seen, Earlier);
      Earlier.push_back(&Other);
    }
  }
}

std::vector<const CTestEntry *> earlierThan(llvm::ArrayRef<CTestEntry> All,
                                            const CTestEntry &Entry) {
  llvm::DenseSet<const CTestEntry *> Seen = {&Entry};
  std::vector<const CTestEntry *> Earlier;
  addEarlier(All, Entry, Seen, Earlier);
  return Earlier;
}

/// Whether \p T only has CMake build some of the targets \p Built.
bool onlyBuilds(const Test &T, const std::string &Build, const Texts &Built) {
  const llvm::ArrayRef<std::string> Words = T.Arguments;
  return T.Command.Executable.ends_with("/cmake") && Words.size() > 3 &&
         Words[0] == "--build" &&
         realPath(std::filesystem::path(T.Command.Directory) / Words[1]) ==
             Build &&
         Words[2] == "--target" &&
         llvm::all_of(Words.drop_front(3), [&](const std::string &Target) {
           return llvm::is_contained(Built, Target);
         });
}

/// Sets `IsDone` in the prerequisites among \p All that need to run only once.
llvm::Error runPrerequisites(const Workspace &In, const std::string &Build,
                             const Texts &Built, std::vector<CTestEntry> &All) {
  std::vector<Prerequisite> Steps;
  std::map<const CTestEntry *, size_t> Indices;
  for (const CTestEntry &Entry : All)
    for (const CTestEntry *Each : earlierThan(All, Entry)) {
      if (Indices.contains(Each) || Each->Listed.OutputMayExcuse ||
          Each->Alone.Command.readsOutput() || !Each->Listed.Unmodelled.empty())
        continue;
      const std::vector<const CTestEntry *> Needs = earlierThan(All, *Each);
      if (!llvm::all_of(Needs,
                        [&](auto *Need) { return Indices.contains(Need); }))
        continue;
      Prerequisite Step = {Each->Alone,
                           {},
                           Needs.empty() &&
                               onlyBuilds(Each->Alone, Build, Built)};
      for (const CTestEntry *Need : Needs)
        Step.Needs.push_back(Indices[Need]);
      Indices[Each] = Steps.size();
      Steps.push_back(std::move(Step));
    }
  if (llvm::Error Problem = runOnce(In, Steps))
    return Problem;
  for (CTestEntry &Entry : All)
    Entry.IsDone = Indices.contains(&Entry) && Steps[Indices[&Entry]].IsDone;
  return llvm::Error::success();
}

/// The test of \p Entry, made to run the tests \p Needed first. Each run starts
/// from the build's files, so it must repeat its fixtures.
Test afterFixtures(const CTestEntry &Entry,
                   llvm::ArrayRef<const CTestEntry *> Needed) {
  std::vector<const Test *> Earlier;
  Texts Names;
  for (const CTestEntry *Each : Needed) {
    Names.push_back(Each->Alone.Name);
    // One that is done may yet work on the files of one that is repeated.
    if (!Each->IsDone || !Earlier.empty())
      Earlier.push_back(&Each->Alone);
  }
  Test Whole = runAfter(Earlier, Entry.Alone);
  if (!Names.empty())
    Whole.Command.Environment.push_back(EarlierTestsVariable +
                                        llvm::join(Names, "\n"));
  return Whole;
}

/// Only the log of a run tells which tests Meson runs, which should fail, and
/// what values their variables get. So this has Meson run the tests, in the
/// order of its list, with a wrapper that passes at once. Returns the log's
/// entries.
llvm::Expected<std::vector<json::Value>> mesonLog(const Workspace &In,
                                                  const std::string &Build) {
  llvm::Expected<CommandResult> Run =
      In.attempt("meson test --no-rebuild --logbase fep --num-processes 1 "
                 "--wrapper \"/bin/sh -c 'echo 1..1; echo ok'\" -C " +
                 shellWord(Build));
  if (!Run)
    return Run.takeError();
  // The logs' names include the wrapper's. They hold the whole environment, so
  // they are removed.
  const std::string Base = Build + "/meson-logs/fep-sh";
  const std::string Log =
      llvm::expectedToOptional(readFile(Base + ".json")).value_or("");
  for (const char *Suffix : {".json", ".txt", ".junit.xml"})
    removeTree(Base + Suffix);
  std::vector<json::Value> Entries;
  // With no summary Meson has given up, and the log lacks tests.
  if (!llvm::StringRef(Run->Messages).contains("\nOk:"))
    return Entries;
  for (const llvm::StringRef Line : llvm::split(Log, '\n'))
    if (auto Entry = llvm::expectedToOptional(json::parse(Line)))
      Entries.push_back(std::move(*Entry));
  return Entries;
}

/// Removes the first entry for the test \p Listed from \p Log, and returns it.
/// Names may repeat, so an entry must not be used twice.
std::optional<json::Value> takeLogged(std::vector<json::Value> &Log,
                                      const json::Value &Listed) {
  const auto Name = member<std::string>(Listed, "name");
  const auto Own = llvm::find_if(Log, [&](const json::Value &Entry) {
    // The log puts the suites before the name.
    const auto Logged = member<std::string>(Entry, "name");
    return (Logged == Name || Logged.ends_with(" / " + Name) ||
            Logged.ends_with(":" + Name)) &&
           llvm::is_contained(member<Texts>(Entry, "command"),
                              member<Texts>(Listed, "cmd").back());
  });
  if (Own == Log.end())
    return std::nullopt;
  json::Value Entry = std::move(*Own);
  Log.erase(Own);
  return Entry;
}

ListedTest mesonTest(const json::Value &Entry, const json::Value &Logged,
                     const std::string &Build) {
  using Variables = std::map<std::string, std::string>;
  const auto Folder = member<std::string>(Entry, "workdir");
  ListedTest Listed = {makeTest(member<std::string>(Entry, "name"),
                                member<Texts>(Entry, "cmd"),
                                Folder.empty() ? Build : Folder)};
  TestCommand &Rules = Listed.Direct.Command;
  const auto Own = member<Variables>(Entry, "env");
  for (const auto &[Name, Value] : member<Variables>(Logged, "env"))
    // Meson sets MALLOC_PERTURB_ at random, and Python sets LC_CTYPE. Take them
    // only if the test asks for them.
    if (Own.contains(Name) || (Name != "MALLOC_PERTURB_" && Name != "LC_CTYPE"))
      Rules.Environment.push_back(Name + "=" + Value);
  Rules.Environment = ownVariables(std::move(Rules.Environment));

  Rules.SkipCode = 77;
  Rules.IsExclusive = !member<bool>(Entry, "is_parallel");
  Listed.Kind = member<std::string>(Entry, "protocol");
  if (Listed.Kind == "tap")
    Rules.Read = ReadStreams::Output;
  else if (Listed.Kind != "exitcode" && Listed.Kind != "gtest")
    Listed.Unmodelled = "it has the protocol " + Listed.Kind;
  if (member<std::string>(Logged, "result") == "UNEXPECTEDPASS") {
    Rules.Wanted = Ending::FailureOrCrash;
    Listed.OutputMayExcuse = true;
    Listed.Kind += " should_fail";
  }
  if (const auto Seconds = member<double>(Entry, "timeout"); Seconds > 0)
    Listed.TimeoutSeconds = Seconds;
  return Listed;
}

} // namespace

llvm::Expected<FoundTests> findCTests(const Workspace &In,
                                      const std::string &Build,
                                      const std::optional<Texts> &Built,
                                      const TestPreset &Preset) {
  std::vector<CTestEntry> All;
  if (llvm::Error Problem = listCTests(In, Build, Preset).moveInto(All))
    return Problem;
  if (Built)
    if (llvm::Error Problem = runPrerequisites(In, Build, *Built, All))
      return Problem;

  const auto WithOptions =
      [Build, Variables = Preset.Environment](const char *Name, Texts Words) {
        Words.insert(Words.begin(), {"ctest", "--output-on-failure"});
        Test Made = makeTest(Name, Words, Build);
        Made.Command.Environment = Variables;
        return Made;
      };
  TestRunner CTest = {{}, WithOptions("ctest", Preset.Filter)};
  // For each test, the numbers to give `ctest -I`. CTest would add a test's
  // fixtures by itself, but not what the test DEPENDS on.
  std::vector<std::vector<size_t>> Numbers;
  for (const CTestEntry &Entry : All) {
    const std::vector<const CTestEntry *> Earlier = earlierThan(All, Entry);
    CTest.Tests.emplace_back(Entry.Listed).Direct =
        afterFixtures(Entry, Earlier);
    if (Entry.IsDone)
      CTest.Tests.back().SetAside = OnlyPrepares;
    Numbers.push_back({Entry.Number});
    for (const CTestEntry *Each : Earlier)
      Numbers.back().push_back(Each->Number);
  }
  CTest.Only = [Numbers, WithOptions](llvm::ArrayRef<size_t> Tests) {
    std::string List = "0,0,0";
    for (const size_t Test : Tests)
      for (const size_t Number : Numbers[Test])
        List += fmt::format(",{}", Number);
    return WithOptions("", {"-I", List});
  };
  return FoundTests{{std::move(CTest)}};
}

llvm::Expected<Texts> targetsOfCTests(const Workspace &In,
                                      const std::string &Build) {
  // CTest's own listing has no command for a program that is missing.
  llvm::Expected<CommandResult> Lines = In.attempt(
      "grep -rh --include=CTestTestfile.cmake ^add_test " + shellWord(Build));
  if (!Lines)
    return Lines.takeError();
  const llvm::StringRef Commands = Lines->Messages;
  Texts Targets;
  std::error_code NoModel;
  for (const std::filesystem::path &File : std::filesystem::directory_iterator(
           Build + "/.cmake/api/v1/reply", NoModel)) {
    const auto Target = llvm::expectedToOptional(json::parse(
        llvm::expectedToOptional(readFile(File.string())).value_or("")));
    if (!Target || member<std::string>(*Target, "type") != "EXECUTABLE")
      continue;
    const std::string Word = member<std::string>(*Target, "nameOnDisk") + '"';
    if (Commands.contains("/" + Word) || Commands.contains(" \"" + Word))
      Targets.push_back(member<std::string>(*Target, "name"));
  }
  llvm::sort(Targets);
  return Targets;
}

llvm::Expected<FoundTests> findMesonTests(const Workspace &In,
                                          const std::string &Build) {
  auto Listed =
      ask(In, "meson introspect --tests " + shellWord(Build) + " 2>/dev/null");
  if (!Listed)
    return Listed.takeError();
  auto Log = mesonLog(In, Build);
  if (!Log)
    return Log.takeError();
  const Texts Command = {"meson", "test", "--no-rebuild", "--print-errorlogs"};
  TestRunner Meson = {{}, makeTest("meson test", Command, Build)};
  // Meson refuses our wrapper if the default test setup has one of its own.
  const bool HasWrapper = Log->empty();
  // A test setup may multiply the timeouts, and only a run would tell by how
  // much. The timeouts are then dropped.
  const auto Stretches = llvm::expectedToOptional(
      In.attempt("grep -rq --include=meson.build timeout_multiplier ."));
  Texts Names;
  for (const json::Value &Entry : itemsOf(&*Listed)) {
    const std::optional<json::Value> Logged = takeLogged(*Log, Entry);
    // The default test setup leaves this test out.
    if (!Logged && !HasWrapper)
      continue;
    ListedTest &Each = Meson.Tests.emplace_back(
        mesonTest(Entry, Logged.value_or(nullptr), Build));
    if (!Stretches || Stretches->Succeeded)
      Each.TimeoutSeconds.reset();
    if (HasWrapper)
      Each.Unmodelled = "its test setup has a wrapper";
    // What comes before the first colon would be read as a subproject.
    const llvm::StringRef Name = Each.Direct.Name;
    Names.push_back((Name.contains(':') || Name.starts_with("-") ? ":" : "") +
                    Name.str());
  }
  Meson.Only = [Command, Names, Build](llvm::ArrayRef<size_t> Tests) {
    Texts Words = Command;
    for (const size_t Test : Tests)
      Words.push_back(Names[Test]);
    return makeTest("", Words, Build);
  };
  return FoundTests{{std::move(Meson)}};
}

} // namespace fep
