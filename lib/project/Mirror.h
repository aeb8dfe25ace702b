// Keeps a copy of a checkout up to date, so that no build writes to the
// checkout itself.

#ifndef FEP_PROJECT_MIRROR_H
#define FEP_PROJECT_MIRROR_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace fep {

/// A file of this name marks a folder that fep builds in.
inline constexpr const char *WorkspaceSign = "made-by-fep";

/// For each relative path, something that changes when its file does.
using Listing = std::map<std::string, std::string>;

/// Whether an entry of a listing with this \p Stamp is a symbolic link.
bool isLink(llvm::StringRef Stamp);

/// All of \p Checkout but \p Store, version control, build folders and objects.
/// A link to source code outside it is listed as what it leads to, since a
/// mutant must be able to change that.
llvm::Expected<Listing> listCheckout(const std::string &Checkout,
                                     const std::string &Store);

/// Copies the entries of \p Now that differ from \p Before.
llvm::Error mirror(const std::string &Checkout, const std::string &Copy,
                   const Listing &Now, const Listing &Before);

} // namespace fep

#endif
