#include "common/ChoiceOptions.h"

#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

void ChoiceOptions::declare(Options &Line) {
  Line.heading("Choosing mutants");
  for (const auto &[Name, ValueName, Help] : choiceOptions())
    Line.texts({std::string("--") + Name, ValueName, Help}, Values[Name]);
}

Settings ChoiceOptions::given() const {
  Settings Given;
  for (const auto &[Name, Texts] : Values)
    if (!Texts.empty())
      Given[Name] = llvm::join(Texts, ",");
  return Given;
}

llvm::Expected<Choice> ChoiceOptions::choice(uint64_t Seed,
                                             Settings Defaults) const {
  Settings Given = given();
  Given.merge(Defaults);
  Given.insert({{"seed", std::to_string(Seed)},
                {"project", currentFolder()},
                {"past-limit", "refuse"}});
  return parseChoice(std::move(Given));
}

} // namespace fep
