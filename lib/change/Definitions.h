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

/// The lines of each function definition in \p Text that \p Other lacks, or has
/// with other tokens. Returns nothing if something else differs, such as a
/// macro, a type or a variable. Any function may then have changed.
std::optional<std::vector<LineRange>>
changedDefinitions(const std::string &Text, const std::string &Other);

} // namespace fep

#endif
