// CTest and Meson, which both describe their tests in JSON.

#include "project/Runners.h"
#include "report/Selection.h"
#include "report/Text.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>

namespace fep {
namespace {

namespace json = llvm::json;
using Texts = std::vector<std::string>;

/// The member \p Key of \p Parent, or \p T's default if it has none such.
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
  llvm::Expected<CommandResult> Answer = In.attempt(Command + " 2>/dev/null");
  if (!Answer)
    return Answer.takeError();
  if (auto Parsed = llvm::expectedToOptional(json::parse(Answer->Messages)))
    return std::move(*Parsed);
  return In.failure(Command, Answer->Messages);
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
  Test Alone;
  Texts SetsUp, CleansUp, Requires, DependsOn;
};

llvm::Expected<std::optional<CTestEntry>> readEntry(const json::Value &Entry,
                                                    const std::string &Build) {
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
  CTestEntry Read = {makeTest(Name, Words, Folder.empty() ? Build : Folder),
                     member<Texts>(Properties, "FIXTURES_SETUP"),
                     member<Texts>(Properties, "FIXTURES_CLEANUP"),
                     member<Texts>(Properties, "FIXTURES_REQUIRED"),
                     member<Texts>(Properties, "DEPENDS")};
  TestCommand &Rules = Read.Alone.Command;
  Rules.Environment = member<Texts>(Properties, "ENVIRONMENT");
  modifyEnvironment(Read.Alone,
                    member<Texts>(Properties, "ENVIRONMENT_MODIFICATION"));
  if (member<bool>(Properties, "WILL_FAIL"))
    Rules.Wanted = Ending::Failure;
  for (const char *Kind : {"PASS", "FAIL", "SKIP"})
    if (!member<Texts>(Properties, Kind + std::string("_REGULAR_EXPRESSION"))
             .empty())
      Rules.Read = ReadStreams::Both;
  Rules.SkipCode = member<std::optional<int>>(Properties, "SKIP_RETURN_CODE");
  Rules.IsExclusive = member<bool>(Properties, "RUN_SERIAL") ||
                      !member<Texts>(Properties, "RESOURCE_LOCK").empty();
  return Read;
}

/// The tests that must run before one, in an order that suits them too.
void addEarlier(llvm::ArrayRef<CTestEntry> All, const CTestEntry &Entry,
                llvm::DenseSet<const CTestEntry *> &Seen,
                std::vector<const Test *> &Earlier) {
  for (const CTestEntry &Other : All) {
    const bool IsNeeded =
        llvm::is_contained(Entry.DependsOn, Other.Alone.Name) ||
        llvm::any_of(Other.SetsUp, [&](const std::string &Fixture) {
          return llvm::is_contained(Entry.Requires, Fixture) ||
                 llvm::is_contained(Entry.CleansUp, Fixture);
        });
    if (IsNeeded && Seen.insert(&Other).second) {
      addEarlier(All, Other, Seen, Earlier);
      Earlier.push_back(&Other.Alone);
    }
  }
}

/// Each run starts from the same files, so it repeats its fixtures.
Test afterFixtures(llvm::ArrayRef<CTestEntry> All, const CTestEntry &Entry) {
  llvm::DenseSet<const CTestEntry *> Seen = {&Entry};
  std::vector<const Test *> Earlier;
  addEarlier(All, Entry, Seen, Earlier);
  Test Whole = runAfter(Earlier, Entry.Alone);
  if (!Earlier.empty())
    Whole.Command.Environment.push_back(
        EarlierTestsVariable +
        llvm::join(
            llvm::map_range(Earlier, [](const Test *T) { return T->Name; }),
            "\n"));
  return Whole;
}

/// Meson tells only in the log of a run which tests should fail. So it runs
/// them, in the order of its list, with a stand-in that passes.
llvm::Expected<std::vector<json::Value>> mesonLog(const Workspace &In,
                                                  const std::string &Build) {
  if (llvm::Error Problem =
          In.attempt("meson test --no-rebuild --logbase fep --num-processes 1 "
                     "--wrapper \"sh -c 'echo 1..1; echo ok'\" -C " +
                     shellWord(Build))
              .takeError())
    return Problem;
  // The log is named after the wrapper too.
  const std::string Log =
      llvm::expectedToOptional(readFile(Build + "/meson-logs/fep-sh.json"))
          .value_or("");
  std::vector<json::Value> Entries;
  for (const llvm::StringRef Line : llvm::split(Log, '\n'))
    if (auto Entry = llvm::expectedToOptional(json::parse(Line)))
      Entries.push_back(std::move(*Entry));
  return Entries;
}

/// Takes the first entry for a test out of \p Log, since names may repeat.
bool takeShouldFail(std::vector<json::Value> &Log, const json::Value &Listed) {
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
    return false;
  const bool ShouldFail =
      member<std::string>(*Own, "result") == "UNEXPECTEDPASS";
  Log.erase(Own);
  return ShouldFail;
}

} // namespace

llvm::Expected<Suite> findCTests(const Workspace &In,
                                 const std::string &Build) {
  auto Listed = ask(In, "ctest --show-only=json-v1 --test-dir " +
                            shellWord(Build) + " | sed -n '/^{/,$p'");
  if (!Listed)
    return Listed.takeError();
  std::vector<CTestEntry> All;
  for (const json::Value &Entry :
       itemsOf(Listed->getAsObject()->get("tests"))) {
    auto Read = readEntry(Entry, Build);
    if (!Read)
      return Read.takeError();
    if (*Read)
      All.push_back(std::move(**Read));
  }
  Suite Found;
  for (const CTestEntry &Entry : All)
    Found.Tests.push_back(afterFixtures(All, Entry));
  return Found;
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

llvm::Expected<Suite> findMesonTests(const Workspace &In,
                                     const std::string &Build) {
  auto Listed = ask(In, "meson introspect --tests " + shellWord(Build));
  if (!Listed)
    return Listed.takeError();
  auto Log = mesonLog(In, Build);
  if (!Log)
    return Log.takeError();
  Suite Found;
  for (const json::Value &Entry : itemsOf(&*Listed)) {
    const auto Folder = member<std::string>(Entry, "workdir");
    Test &T = Found.Tests.emplace_back(
        makeTest(member<std::string>(Entry, "name"),
                 member<Texts>(Entry, "cmd"), Folder.empty() ? Build : Folder));
    for (const auto &[Name, Value] :
         member<std::map<std::string, std::string>>(Entry, "env"))
      T.Command.Environment.push_back(Name + "=" + Value);
    T.Command.SkipCode = 77;
    T.Command.IsExclusive = !member<bool>(Entry, "is_parallel");
    if (member<std::string>(Entry, "protocol") == "tap")
      T.Command.Read = ReadStreams::Output;
    if (takeShouldFail(*Log, Entry))
      T.Command.Wanted = Ending::FailureOrCrash;
  }
  return Found;
}

} // namespace fep
