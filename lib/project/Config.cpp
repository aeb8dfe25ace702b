#include "project/Config.h"

#include "project/BuildSystems.h"
#include "project/FileTests.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Nearest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <toml++/toml.h>

namespace fep {
namespace {

using Texts = std::vector<std::string>;

constexpr std::pair<const char *, Texts Config::*> Lists[] = {
    {"configure-options", &Config::ConfigureOptions},
    {"build", &Config::Build},
    {"test", &Config::Test},
    {"skip-tests", &Config::SkipTests},
    {"test-files", &Config::TestFiles},
    {"measure-generated", &Config::MeasureGenerated}};

struct Limit {
  const char *Key;
  double Least, Most;
};

constexpr Limit AllLimits[] = {{"step-factor", 1, 1e6},
                               {"step-floor", 1, 1e12},
                               {"timeout", 0.01, 1e6},
                               {"max-memory", 0, 1e6},
                               {"max-output", 1, 1e6}};

Texts allKeys() {
  Texts Keys = {"build-system", "environment", "tests"};
  for (const auto &List : Lists)
    Keys.emplace_back(List.first);
  for (const ChoiceOption &Option : choiceOptions())
    Keys.emplace_back(Option.Name);
  for (const Limit &Each : AllLimits)
    Keys.emplace_back(Each.Key);
  return Keys;
}

class EntryReader {
public:
  EntryReader(const std::string &Path, const toml::key &Key,
              const toml::node &Value)
      : Path(Path), Place(fmt::format("{}:{}", Path, Key.source().begin.line)),
        Key(Key.str()), Value(Value) {}

  llvm::Error readInto(Config &Out) const {
    if (!llvm::is_contained(allKeys(), Key))
      return badInput(fmt::format("{}: unknown key '{}'", Place, Key),
                      {"did you mean '" + nearestName(Key, allKeys()) + "'?"});
    if (Key == "environment")
      return environment(Out.Environment);
    if (Key == "tests")
      return testTables(Out.PerFile);
    for (const Limit &Each : AllLimits)
      if (Key == Each.Key)
        return number(Each, Out.Limits[Key]);
    Texts Items;
    if (llvm::Error Problem = texts(Items))
      return Problem;
    for (const auto &[Name, Field] : Lists)
      if (Key == Name) {
        Out.*Field = std::move(Items);
        return llvm::Error::success();
      }
    const std::string Joined = llvm::join(Items, ",");
    if (Key != "build-system")
      return choice(Joined, Out.Choosing);
    Out.BuildSystem = Joined;
    return llvm::is_contained(buildSystemNames(), Joined)
               ? llvm::Error::success()
               : expected("one of " + llvm::join(buildSystemNames(), ", "));
  }

private:
  llvm::Error expected(const std::string &Wanted) const {
    return badInput(fmt::format("{}: '{}' must be {}", Place, Key, Wanted));
  }

  static std::optional<std::string> textOf(const toml::node &Item) {
    if (const auto *Number = Item.as_integer())
      return std::to_string(Number->get());
    return Item.value_exact<std::string>();
  }

  llvm::Error texts(Texts &Items) const {
    const auto Add = [&](const toml::node &Item) {
      Items.push_back(textOf(Item).value_or(""));
      return textOf(Item).has_value();
    };
    const toml::array *List = Value.as_array();
    return (List ? llvm::all_of(*List, Add) : Add(Value))
               ? llvm::Error::success()
               : expected("a string or a list of strings");
  }

  llvm::Error number(const Limit &Range, double &Number) const {
    Number = Value.value<double>().value_or(-1);
    return Number >= Range.Least && Number <= Range.Most
               ? llvm::Error::success()
               : expected(fmt::format("a number from {} to {}", Range.Least,
                                      Range.Most));
  }

  llvm::Error environment(Texts &Variables) const {
    if (!Value.is_table())
      return expected("a table, under the heading [environment]");
    for (const auto &[Name, Item] : *Value.as_table()) {
      // After a table's heading, every key belongs to it.
      if (llvm::is_contained(allKeys(), Name.str()))
        return expected(fmt::format("last; move '{}' above it", Name.str()));
      if (!textOf(Item))
        return expected("a table of strings");
      Variables.push_back(fmt::format("{}={}", Name.str(), *textOf(Item)));
    }
    return llvm::Error::success();
  }

  llvm::Error testTables(std::vector<TestsOfFiles> &All) const {
    if (!Value.is_array_of_tables())
      return badInput(
          Place + ": 'tests' must be a table, under the heading [[tests]]",
          {"it has the keys 'command' and 'files'; for plain commands, did you "
           "mean 'test'?"});
    for (const toml::node &Table : *Value.as_array()) {
      TestsOfFiles &Each = All.emplace_back();
      Each.Place = fmt::format("{}:{}", Path, Table.source().begin.line);
      for (const auto &[Name, Item] : *Table.as_table())
        if (llvm::Error Problem = EntryReader(Path, Name, Item).readInto(Each))
          return Problem;
      if (llvm::Error Problem = checkTable(Each))
        return Problem;
    }
    return llvm::Error::success();
  }

  llvm::Error readInto(TestsOfFiles &Out) const {
    if (Key == "files")
      return texts(Out.Files);
    if (Key != "command")
      return badInput(
          fmt::format("{}: unknown key '{}' in [[tests]]", Place, Key),
          {llvm::is_contained(allKeys(), Key)
               ? "move it above that heading"
               : "its keys are 'command' and 'files'"});
    Out.Command = Value.value_exact<std::string>().value_or("");
    return Value.is_string() ? llvm::Error::success() : expected("a string");
  }

  llvm::Error choice(const std::string &Text, Settings &Choosing) const {
    if (Text.empty())
      return llvm::Error::success();
    Choosing[Key] = Text;
    return llvm::handleErrors(
        parseChoice({{Key, Text}}).takeError(), [&](const Failure &Why) {
          return badInput(Place + ": " + Why.Cause, Why.Notes);
        });
  }

  const std::string &Path;
  std::string Place;
  std::string Key;
  const toml::node &Value;
};

} // namespace

Texts Config::defaultTestFiles() {
  return {"test",      "tests",     "testing",    "testsuite",   "unittest*",
          "test_*",    "test-*",    "test.c",     "tests.c",     "*_test.[ch]",
          "*-test.c",  "*_tests.c", "check_*.c",  "unity",       "unity.[ch]",
          "unity_*",   "cmock*",    "greatest.h", "munit.[ch]",  "minunit.h",
          "acutest.h", "utest.h",   "example*",   "fuzz",        "fuzz[._-]*",
          "fuzzing",   "*fuzzer*",  "*[_-]fuzz",  "*[_-]fuzz.c", "bench",
          "benchmark*"};
}

llvm::Expected<Config> readConfig(const std::string &Path) {
  Config Result;
  if (!llvm::sys::fs::exists(Path))
    return Result;
  llvm::Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  toml::table Entries;
  try {
    Entries = toml::parse(*Text);
  } catch (const toml::parse_error &Problem) {
    return badInput(fmt::format("{}:{}: {}", Path, Problem.source().begin.line,
                                Problem.description()),
                    {"it is TOML in UTF-8, with lines such as: test = \"make "
                     "check\""});
  }
  for (const auto &[Key, Value] : Entries)
    if (llvm::Error Problem = EntryReader(Path, Key, Value).readInto(Result))
      return Problem;
  return Result;
}

} // namespace fep
