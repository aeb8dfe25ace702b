// The commands that fep suggests in its notes and summaries.

#ifndef FEP_RESULTS_FOLLOWUP_H
#define FEP_RESULTS_FOLLOWUP_H

#include <string>

namespace fep {

/// The store's folder when `--store` is not given.
inline constexpr const char *DefaultStore = ".fep";

/// `fep <Words>`, with `--store` added if \p Store is not the default. The user
/// can paste the result into a shell to work on the same store.
std::string followUp(const std::string &Words, const std::string &Store);

} // namespace fep

#endif
