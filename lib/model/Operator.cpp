#include "model/Operator.h"

#include "support/Error.h"
#include "support/Nearest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace fep {
namespace {

enum Set : unsigned {
  /// The operator is in no set, not even in `all`.
  InNoSet = 0,
  Default = 1,
  Proteum = 2,
  Deletion = 4,
  Mothra = 8,
  Sufficient = 16,
  /// In no set but `all`, as MUSIC's operators are.
  OnlyInAll = 32,
  /// Proteum/IM's operators, which are not in `all`. Those of its Group I
  /// change a callee.
  AtCall = 64,
  InCallee = 128,
  FewOfInterface = 256,
};

constexpr std::pair<llvm::StringRef, unsigned> Sets[] = {
    {DefaultOperators, Default},      {"proteum", Proteum},
    {"deletion", Deletion},           {"mothra", Mothra},
    {"sufficient", Sufficient},       {"all", 2 * OnlyInAll - 1},
    {"interface", AtCall | InCallee}, {"interface-sufficient", FewOfInterface}};

/// MUSIC's names, where it splits one of Proteum's operators in two.
constexpr std::pair<llvm::StringRef, llvm::StringRef> Aliases[] = {
    {"OPPO", "Oido"}, {"OMMO", "Oido"}, {"CLCR", "Cccr"},
    {"CGCR", "Cccr"}, {"CLSR", "Ccsr"}, {"CGSR", "Ccsr"}};

struct Entry {
  unsigned InSets;
  OperatorFacts Facts;
};

constexpr Entry All[] = {
#define OPERATOR(Name, InSets, Sites, Rule, ...)                               \
  {(InSets), {#Name, __VA_ARGS__}},
#include "model/Operators.def"
};

const Entry &entry(Operator Op) { return All[static_cast<size_t>(Op)]; }

/// Every name that selects \p Op in a list: its sets, its own name and its
/// aliases.
std::vector<std::string> namesOf(Operator Op) {
  std::vector<std::string> Names = setsOf(Op);
  Names.push_back(name(Op).str());
  llvm::append_range(Names, aliasesOf(Op));
  return Names;
}

llvm::Expected<std::vector<Operator>> named(llvm::StringRef Name) {
  // Proteum/IM writes `u-` before its unit operators.
  llvm::StringRef Bare = Name;
  Bare.consume_front_insensitive("u-");
  std::vector<Operator> Found;
  std::vector<std::string> Known;
  for (size_t I = 0; I < std::size(All); ++I)
    for (const std::string &Other : namesOf(static_cast<Operator>(I))) {
      if (Bare.equals_insensitive(Other))
        Found.push_back(static_cast<Operator>(I));
      Known.push_back(Other);
    }
  if (Found.empty())
    return badInput("unknown operator '" + Name.str() + "'",
                    {"did you mean '" + nearestName(Bare, Known) + "'?",
                     "fep-mutate --list-operators describes them all"});
  return Found;
}

} // namespace

const OperatorFacts &facts(Operator Op) { return entry(Op).Facts; }

bool isMothras(Operator Op) { return entry(Op).InSets & Mothra; }

bool isOfInterface(Operator Op) {
  return entry(Op).InSets & (AtCall | InCallee);
}
bool changesCallee(Operator Op) { return entry(Op).InSets & InCallee; }

std::vector<std::string> setsOf(Operator Op) {
  std::vector<std::string> Names;
  for (const auto &[Name, Members] : Sets)
    if (entry(Op).InSets & Members)
      Names.push_back(Name.str());
  return Names;
}

std::vector<std::string> aliasesOf(Operator Op) {
  std::vector<std::string> Names;
  for (const auto &[Alias, Own] : Aliases)
    if (Own == name(Op))
      Names.push_back(Alias.str());
  return Names;
}

llvm::Expected<std::vector<Operator>> parseOperators(llvm::StringRef List) {
  std::set<Operator> Chosen, TakenOut;
  for (llvm::StringRef Name : llvm::split(List, ',')) {
    Name = Name.trim();
    if (Name.empty())
      continue;
    std::set<Operator> &Into = Name.consume_front("-") ? TakenOut : Chosen;
    llvm::Expected<std::vector<Operator>> Found = named(Name);
    if (!Found)
      return Found.takeError();
    Into.insert(Found->begin(), Found->end());
  }
  std::vector<Operator> Left;
  std::ranges::set_difference(Chosen, TakenOut, std::back_inserter(Left));
  if (Left.empty())
    return badInput("the list of operators is empty",
                    {"name some, as in ORRN,SSDL, or a set, such as default"});
  return Left;
}

} // namespace fep
