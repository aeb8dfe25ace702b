// Looks up an id that a user typed, perhaps in part.

#ifndef FEP_SUPPORT_FINDBYID_H
#define FEP_SUPPORT_FINDBYID_H

#include "support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// Returns the index of the mutant or mark whose id is \p Prefix, or nothing if
/// there is none. A prefix of four digits or more also matches the ids that
/// start with it. Fails if several ids match.
template <typename Item>
llvm::Expected<std::optional<size_t>> findById(const std::vector<Item> &Items,
                                               const std::string &Prefix) {
  constexpr size_t Shortest = 4;
  std::vector<size_t> Found;
  for (size_t Index = 0; Index < Items.size(); ++Index) {
    if (Items[Index].Id == Prefix)
      return Index;
    if (Prefix.size() >= Shortest && Items[Index].Id.starts_with(Prefix))
      Found.push_back(Index);
  }
  if (Found.size() > 1)
    return badInput(std::to_string(Found.size()) +
                        " mutants' ids start with '" + Prefix + "'",
                    {"give more of the id"});
  return Found.empty() ? std::nullopt : std::optional(Found.front());
}

} // namespace fep

#endif
