// Tells from make's database that no line of a recipe starts with `-`.
//
// To learn whether make ignores a line's failure costs a run of make, and a
// suite may have hundreds of lines. Most recipes plainly have no such line.

#ifndef FEP_PROJECT_RECIPETEXTS_H
#define FEP_PROJECT_RECIPETEXTS_H

#include "llvm/ADT/StringSet.h"
#include <set>
#include <string>
#include <vector>

namespace fep {

class RecipeTexts {
public:
  /// \p Database is what `make -p` prints.
  explicit RecipeTexts(llvm::StringRef Database);

  /// False only if it is sure that no line of \p Target has that prefix, even
  /// once its variables are expanded.
  bool mayIgnoreLine(llvm::StringRef Target) const;

private:
  bool mayHavePrefix(llvm::StringRef Text, unsigned Depth) const;
  bool mayHaveLines(llvm::StringRef Text) const;

  /// Each variable's values, for whatever target, and each recipe's lines.
  llvm::StringMap<std::vector<std::string>> Values, Recipes;
  /// The variables that are set for all targets.
  llvm::StringSet<> Globals;
  /// The functions and variables that may give several lines.
  std::set<std::string> WithLines = {"$(file ", "$(eval "};
};

} // namespace fep

#endif
