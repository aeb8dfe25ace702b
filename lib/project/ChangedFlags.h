// Tells the user which of a build's flags did not reach Clang as they were.

#ifndef FEP_PROJECT_CHANGEDFLAGS_H
#define FEP_PROJECT_CHANGEDFLAGS_H

#include <string>
#include <vector>

namespace fep {

/// A line on the flags that the compiler has left out in the workspace \p Root,
/// and one on those that it has translated, if there are any.
std::vector<std::string> describeChangedFlags(const std::string &Root);

} // namespace fep

#endif
