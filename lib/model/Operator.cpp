#include "model/Operator.h"

#include "support/Error.h"
#include "support/Nearest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace fep {
namespace {

struct Described {
  Operator Op;
  llvm::StringRef Name;
  llvm::StringRef Summary;
};

constexpr Described All[] = {
#define OPERATOR(Name, Summary) {Operator::Name, #Name, Summary},
#include "model/Operators.def"
};

/// Each is all fourteen operators, until there are more to choose among.
constexpr llvm::StringRef Sets[] = {DefaultOperators, "proteum",    "all",
                                    "mothra",         "sufficient", "deletion"};

llvm::Error unknown(llvm::StringRef Name) {
  std::vector<std::string> Known(std::begin(Sets), std::end(Sets));
  for (const Described &Entry : All)
    Known.push_back(Entry.Name.str());
  return badInput("unknown operator '" + Name.str() + "'",
                  {"did you mean '" + nearestName(Name, Known) + "'?",
                   "fep-mutate --list-operators describes them all"});
}

} // namespace

llvm::StringRef name(Operator Op) { return All[static_cast<size_t>(Op)].Name; }

llvm::StringRef summary(Operator Op) {
  return All[static_cast<size_t>(Op)].Summary;
}

llvm::Expected<std::vector<Operator>> parseOperators(llvm::StringRef List) {
  std::set<Operator> Chosen;
  for (llvm::StringRef Name : llvm::split(List, ',')) {
    Name = Name.trim();
    const auto Is = [&](llvm::StringRef Other) {
      return Name.equals_insensitive(Other);
    };
    const bool IsSet = llvm::any_of(Sets, Is);
    bool IsKnown = Name.empty();
    for (const Described &Entry : All)
      if (IsSet || Is(Entry.Name)) {
        Chosen.insert(Entry.Op);
        IsKnown = true;
      }
    if (!IsKnown)
      return unknown(Name);
  }
  if (Chosen.empty())
    return badInput("the list of operators is empty",
                    {"name some, as in ORRN,SSDL, or a set, such as default"});
  return std::vector(Chosen.begin(), Chosen.end());
}

} // namespace fep
