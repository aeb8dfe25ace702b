// Which function definitions differ between two texts of a C file.
//
// The texts are only lexed, so no flags or headers are needed, and comments and
// layout make no difference.

#ifndef FEP_CHANGE_DEFINITIONS_H
#define FEP_CHANGE_DEFINITIONS_H

#include <optional>
#include <string>
#include <vector>

namespace fep {

struct LineRange {
  unsigned First = 0, Last = 0;

  bool operator==(const LineRange &) const = default;
};

/// The definitions of \p Text that \p Other lacks or has with other tokens.
/// Nothing if more than definitions differs, such as a macro, a type or a
/// variable: any function may then have changed.
std::optional<std::vector<LineRange>>
changedDefinitions(const std::string &Text, const std::string &Other);

} // namespace fep

#endif
