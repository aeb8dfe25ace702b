#include "model/Provenance.h"

#include "model/Choice.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

static bool narrows(llvm::StringRef Name) {
  return Name.consume_front("--") &&
         (Name == "sample-tests" || Name == "skip-tests" ||
          llvm::any_of(choiceOptions(), [&](const ChoiceOption &Option) {
            return Name == Option.Name;
          }));
}

std::vector<std::string> Provenance::narrowingArguments() const {
  std::vector<std::string> Found;
  for (auto Word = Arguments.begin(); Word != Arguments.end() && *Word != "--";
       ++Word) {
    const llvm::StringRef Name = llvm::StringRef(*Word).split('=').first;
    if (!narrows(Name))
      continue;
    Found.push_back(*Word);
    if (Name == *Word && Word + 1 != Arguments.end())
      Found.back() += "=" + *++Word;
  }
  return Found;
}

bool Provenance::isNarrowerThan(const std::vector<std::string> &Others) const {
  return llvm::any_of(narrowingArguments(), [&](const std::string &Option) {
    return !llvm::is_contained(Others, Option);
  });
}

} // namespace fep
