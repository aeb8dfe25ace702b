#include "project/RecipeTexts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace fep {

RecipeTexts::RecipeTexts(llvm::StringRef Database) {
  static const llvm::Regex Assignment("([^ ]+) [:+?]*=(.*)");
  llvm::StringRef Target, Variable;
  bool Continues = false;
  for (llvm::StringRef Line : llvm::split(Database, '\n')) {
    const llvm::StringRef Before = std::exchange(Variable, "");
    if (std::exchange(Continues, Line.ends_with("\\")) && !Target.empty())
      continue;
    // A comment comes before each variable, so this line is part of the last.
    if (!Before.empty() && !Line.starts_with("#"))
      WithLines.insert(Before.str());
    if (llvm::SmallVector<llvm::StringRef> Parts; Line.consume_front("\t")) {
      Recipes[Target].emplace_back(Line);
    } else if (Line.consume_front("define ")) {
      WithLines.insert(Line.str());
    } else if (Assignment.match(Line, &Parts)) {
      Values[Parts[1]].emplace_back(Parts[2]);
      if (Line.begin() == Parts[1].begin())
        Globals.insert(Variable = Parts[1]);
    } else if (!Line.starts_with("#")) {
      Target = Line.split(':').first;
    }
  }
  for (size_t Known = 0;
       std::exchange(Known, WithLines.size()) != WithLines.size();)
    for (const auto &Each : Values)
      if (llvm::any_of(Each.second,
                       std::bind_front(&RecipeTexts::mayHaveLines, this)))
        WithLines.insert(Each.first().str());
}

bool RecipeTexts::mayHaveLines(llvm::StringRef Text) const {
  return llvm::any_of(
      WithLines, [&](const std::string &Name) { return Text.contains(Name); });
}

bool RecipeTexts::mayHavePrefix(llvm::StringRef Text, unsigned Depth) const {
  constexpr unsigned MostDepth = 6;
  static const llvm::Regex Reference("^\\$[({]([A-Za-z0-9_]+)[)}]");
  Text = Text.ltrim("@+ \t");
  if (!Text.starts_with("$") || Text.starts_with("$$"))
    return Text.starts_with("-") || Text.starts_with("\\");
  llvm::SmallVector<llvm::StringRef> Parts;
  if (Depth == MostDepth || !Reference.match(Text, &Parts))
    return true;
  std::vector<std::string> Starts = Values.lookup(Parts[1]);
  if (!Globals.contains(Parts[1]))
    Starts.emplace_back();
  return llvm::any_of(Starts, [&](const std::string &Start) {
    return mayHavePrefix(Start + Text.drop_front(Parts[0].size()).str(),
                         Depth + 1);
  });
}

bool RecipeTexts::mayIgnoreLine(llvm::StringRef Target) const {
  const std::vector<std::string> Lines = Recipes.lookup(Target);
  return Lines.empty() || llvm::any_of(Lines, [&](const std::string &Line) {
           return mayHaveLines(Line) || mayHavePrefix(Line, 0);
         });
}

} // namespace fep
