#include "model/Choice.h"

#include "model/Criterion.h"
#include "support/Error.h"
#include "support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cstdlib>
#include <fmt/core.h>

namespace fep {
namespace {

using llvm::StringRef;

/// Reads the value of one setting into a choice.
struct Reader {
  Choice &Into;
  /// The option or the variable, as messages name it.
  std::string Name;
  StringRef Value;
  /// The option's name. Messages show a pattern with its option, even if the
  /// pattern came from a variable.
  std::string Option;

  llvm::Error expected(StringRef Wanted, StringRef Item) const {
    return badInput(fmt::format("{}: expected {}, not '{}'", Name, Wanted.str(),
                                Item.str()));
  }

  llvm::Error forEachItem(llvm::function_ref<llvm::Error(StringRef)> Read) {
    if (Value.trim(", ").empty())
      return expected("a list", Value);
    for (const StringRef Item : llvm::split(Value, ','))
      if (!Item.trim().empty())
        if (llvm::Error Problem = Read(Item.trim()))
          return Problem;
    return llvm::Error::success();
  }

  llvm::Error operators() {
    if (Value == NoOperators)
      return llvm::Error::success();
    return parseOperators(Value).moveInto(Into.Operators);
  }

  llvm::Error criteria() {
    Into.Recorded = Depth::Branches;
    return forEachItem([&](StringRef Item) -> llvm::Error {
      const Criterion *Wanted = criterionNamed(Item);
      if (!Wanted)
        return expected("criteria such as branch or all-uses", Item);
      Into.Recorded = std::max(Into.Recorded, Wanted->depth());
      return llvm::Error::success();
    });
  }

  template <Exclusion Kind, bool Excludes> llvm::Error names() {
    return forEachItem([&](StringRef Item) {
      Into.Places.push_back({.Kind = Kind,
                             .Excludes = Excludes,
                             .Glob = Item.str(),
                             .Shown = Option + "=" + Item.str()});
      return llvm::Error::success();
    });
  }

  /// A range with no file is in the same file as the one before it.
  template <bool Excludes> llvm::Error lines() {
    StringRef File;
    return forEachItem([&](StringRef Item) -> llvm::Error {
      StringRef Range = Item;
      if (Item.contains(':'))
        std::tie(File, Range) = Item.rsplit(':');
      PlacePattern P = {.Kind = Exclusion::Lines,
                        .Excludes = Excludes,
                        .Glob = File.str(),
                        .Shown = Option + "=" + Item.str()};
      const auto [First, Last] = Range.split('-');
      if (!llvm::to_integer(First, P.FirstLine, 10) ||
          (!Range.ends_with("-") &&
           !llvm::to_integer(Last.empty() ? First : Last, P.LastLine, 10)) ||
          Range.count('-') > 1 || P.FirstLine == 0 || P.LastLine < P.FirstLine)
        return expected("lines such as a.c:12, a.c:12-40 or a.c:12-", Item);
      Into.Places.push_back(std::move(P));
      return llvm::Error::success();
    });
  }

  llvm::Error sampleItem(StringRef Item) {
    constexpr StringRef Wanted =
        "a count such as 2000, or a share such as 10% or ORRN=50%";
    const size_t Equals = Item.find('=');
    StringRef Share = Item.substr(Equals == StringRef::npos ? 0 : Equals + 1);
    if (llvm::to_integer(Item, Into.Count, 10) && Into.Count > 0)
      return llvm::Error::success();
    double Percent = 0;
    if (!Share.consume_back("%") || Share.empty() ||
        !llvm::to_float(Share.trim(), Percent) ||
        !(Percent >= 0 && Percent <= 100))
      return expected(Wanted, Item);
    if (Equals == StringRef::npos) {
      Into.Percent = Percent;
      return llvm::Error::success();
    }
    auto Operators = parseOperators(Item.take_front(Equals));
    if (!Operators)
      return Operators.takeError();
    for (const Operator Op : *Operators)
      Into.PercentByOperator[Op] = Percent;
    return llvm::Error::success();
  }

  llvm::Error sample() {
    // A comma separates items, so `2,000` and `0,5%` would each be two.
    unsigned Counts = 0;
    unsigned Shares = 0;
    return forEachItem([&](StringRef Item) -> llvm::Error {
      if (!Item.contains('=') && ++(Item.ends_with("%") ? Shares : Counts) > 1)
        return expected("at most one count and one overall share", Value);
      return sampleItem(Item);
    });
  }

  template <uint64_t Choice::*Field, uint64_t Least> llvm::Error number() {
    if (llvm::to_integer(Value, Into.*Field, 10) && Into.*Field >= Least)
      return llvm::Error::success();
    return expected(fmt::format("a whole number from {}", Least), Value);
  }

  llvm::Error project() {
    Into.Project = realPath(Value.str());
    if (Value.starts_with("/") && !Into.Project.empty())
      return llvm::Error::success();
    return expected("the absolute path of a folder", Value);
  }

  llvm::Error kinds() {
    return forEachItem([&](StringRef Item) -> llvm::Error {
      const auto Kinds = llvm::drop_begin(MutantKindNames);
      const auto *Found = llvm::find(Kinds, Item);
      if (Found == Kinds.end())
        return expected("kinds among " + llvm::join(Kinds, ", "), Item);
      Into.ExcludedKinds.insert(
          static_cast<MutantKind>(Found - MutantKindNames.begin()));
      return llvm::Error::success();
    });
  }

  llvm::Error calls() {
    return forEachItem([&](StringRef Item) {
      Into.ExcludedCalls.push_back(Item.str());
      return llvm::Error::success();
    });
  }

  /// \p File holds paths, each ended by a zero byte.
  static llvm::Error readPaths(const std::string &File,
                               std::set<std::string, std::less<>> &Paths) {
    llvm::Expected<std::string> List = readFile(File);
    if (!List)
      return List.takeError();
    for (const StringRef Path : llvm::split(*List, '\0'))
      Paths.emplace(Path);
    return llvm::Error::success();
  }

  llvm::Error measured() {
    if (llvm::Error Problem = readPaths(Value.str(), Into.Measured.emplace()))
      return Problem;
    return readPaths(Value.str() + UnmeasuredSuffix, Into.Unmeasured);
  }

  llvm::Error spareUncalled() {
    Into.SparesUncalled = Value == "yes";
    return Into.SparesUncalled ? llvm::Error::success()
                               : expected("yes", Value);
  }

  llvm::Error pastLimit() {
    Into.RefusesPastLimit = Value == "refuse";
    if (Into.RefusesPastLimit || Value == "sample")
      return llvm::Error::success();
    return expected("sample or refuse", Value);
  }
};

struct Setting {
  /// A setting with no help text is one that the tools set themselves.
  ChoiceOption Option;
  llvm::Error (Reader::*Read)();
};

constexpr Setting AllSettings[] = {
    {{"operators", "LIST",
      "Operators and sets, separated by commas; -NAME takes one out "
      "(default: default)"},
     &Reader::operators},
    {{"files", "LIST", "Mutate only these files or folders; * and ? match"},
     &Reader::names<Exclusion::File, false>},
    {{"exclude-files", "LIST", "Leave out these files or folders"},
     &Reader::names<Exclusion::File, true>},
    {{"functions", "LIST", "Mutate only these functions; * and ? match"},
     &Reader::names<Exclusion::Function, false>},
    {{"exclude-functions", "LIST", "Leave out these functions"},
     &Reader::names<Exclusion::Function, true>},
    {{"lines", "LIST", "Mutate only these lines, as in a.c:12-40,75"},
     &Reader::lines<false>},
    {{"exclude-lines", "LIST", "Leave out these lines"}, &Reader::lines<true>},
    {{"exclude-kinds", "LIST",
      "Leave out mutants of these kinds: memory, allocation-failure, assert, "
      "logging, errno, zero-fill"},
     &Reader::kinds},
    {{"exclude-calls", "LIST",
      "Leave out the calls of these functions and macros, with their "
      "arguments"},
     &Reader::calls},
    {{"sample", "LIST",
      "Keep a seeded sample: a count (2000), a share (10%), or shares by "
      "operator (10%,ORRN=100%)"},
     &Reader::sample},
    {{"per-statement", "N", "Keep at most N mutants of each statement"},
     &Reader::number<&Choice::PerStatement, 1>},
    {{"max-mutants", "N",
      "The limit on mutants of one compiled file (default: 1000000)"},
     &Reader::number<&Choice::Limit, 1>},
    {{"criterion", nullptr, nullptr}, &Reader::criteria},
    {{"seed", nullptr, nullptr}, &Reader::number<&Choice::Seed, 0>},
    {{"project", nullptr, nullptr}, &Reader::project},
    {{"measured", nullptr, nullptr}, &Reader::measured},
    {{"spare-uncalled", nullptr, nullptr}, &Reader::spareUncalled},
    {{"past-limit", nullptr, nullptr}, &Reader::pastLimit}};

llvm::Expected<Choice> parse(Settings Given,
                             std::string (*Spell)(StringRef Name)) {
  Choice Result;
  Given.try_emplace("operators", DefaultOperators);
  Result.Given = std::move(Given);
  for (const auto &[Option, Read] : AllSettings)
    if (const auto Found = Result.Given.find(Option.Name);
        Found != Result.Given.end()) {
      Reader Text = {Result, Spell(Option.Name), Found->second,
                     std::string("--") + Option.Name};
      if (llvm::Error Problem = (Text.*Read)())
        return Problem;
    }
  return Result;
}

} // namespace

std::vector<ChoiceOption> choiceOptions() {
  std::vector<ChoiceOption> Options;
  for (const Setting &S : AllSettings)
    if (S.Option.Help)
      Options.push_back(S.Option);
  return Options;
}

std::string variableOf(llvm::StringRef Name) {
  std::string Variable = "FEP_" + Name.upper();
  std::ranges::replace(Variable, '-', '_');
  return Variable;
}

std::vector<std::string> Choice::options() const {
  std::vector<std::string> Words;
  for (const ChoiceOption &Option : choiceOptions())
    if (const auto Found = Given.find(Option.Name); Found != Given.end())
      Words.push_back(fmt::format("--{}={}", Option.Name, Found->second));
  if (Seed != 0)
    Words.push_back(fmt::format("--seed={}", Seed));
  return Words;
}

std::vector<std::string> Choice::environment() const {
  std::vector<std::string> Assignments;
  for (const Setting &S : AllSettings) {
    const auto Found = Given.find(S.Option.Name);
    Assignments.push_back(variableOf(S.Option.Name) + "=" +
                          (Found == Given.end() ? "" : Found->second));
  }
  return Assignments;
}

llvm::Expected<Choice> parseChoice(Settings Given) {
  return parse(std::move(Given),
               [](StringRef Name) { return "--" + Name.str(); });
}

llvm::Expected<Choice> choiceFromEnvironment() {
  Settings Given;
  for (const Setting &S : AllSettings)
    if (const char *Value = std::getenv(variableOf(S.Option.Name).c_str());
        Value && *Value)
      Given[S.Option.Name] = Value;
  return parse(std::move(Given), variableOf);
}

} // namespace fep
