// Splits the lines of a recipe into groups that can each be a test:
//
//   ./zip < a > a.z      first group
//   ./zip < b > b.z      second group
//   cmp a.z a.expected   first group
//   cmp b.z b.expected   second group
//
// Two lines are in one group if one writes a file that the other writes or
// mentions. A mutant must fail some group whenever it fails the recipe. So a
// line whose files are unsure is joined to all lines that it may share one
// with.

#ifndef FEP_PROJECT_RECIPEGROUPS_H
#define FEP_PROJECT_RECIPEGROUPS_H

#include "project/MakeTests.h"

namespace fep {

using RecipeLines = std::vector<const ShellCall *>;

/// The groups of \p Recipe, which ran in the workspace \p Root. Returns none if
/// the recipe must stay whole. The lines before the first program are in every
/// group, and lines that cannot fail are in none. \p IsIgnored tells the lines
/// whose failure make ignores.
std::vector<RecipeLines>
groupLines(const RecipeLines &Recipe, const std::string &Root,
           llvm::function_ref<bool(const ShellCall *)> IsIgnored);

/// A short text that tells \p Group from the others: its first run of a
/// program, less the path \p Sources.
std::string titleOf(const RecipeLines &Group, const std::string &Sources);

} // namespace fep

#endif
