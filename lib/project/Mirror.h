// Keeps a copy of a checkout up to date, so that no build writes to the
// checkout itself.

#ifndef FEP_PROJECT_MIRROR_H
#define FEP_PROJECT_MIRROR_H

#include "llvm/Support/Error.h"
#include <filesystem>
#include <map>
#include <string>

namespace fep {

/// A file of this name marks a folder that fep builds in.
inline constexpr const char *WorkspaceSign = "made-by-fep";

/// The files of a checkout. Each relative path has a *stamp*, a text that
/// changes when the file does.
using Listing = std::map<std::string, std::string>;

/// Whether an entry of a listing with this \p Stamp is a symbolic link.
bool isLink(llvm::StringRef Stamp);

/// Whether no copy should have \p Entry; see `listCheckout`.
bool isLeftOut(const std::filesystem::directory_entry &Entry,
               const std::filesystem::path &Store);
/// The stamp of a regular file that is to be copied.
std::string stampOfFile(const std::filesystem::directory_entry &File);
/// The stamp of an entry whose copy is a symbolic link to \p Target.
std::string stampOfLink(const std::filesystem::path &Target);

/// Lists \p Checkout, less \p Store, the folders of version control, build
/// folders and object files. A link to source code outside the checkout is
/// listed as the file or folder that it leads to. That code is then copied, so
/// that a mutant can change it.
llvm::Expected<Listing> listCheckout(const std::string &Checkout,
                                     const std::string &Store);

/// Copies from \p Checkout to the folder \p Copy each entry of \p Now whose
/// stamp differs from that in \p Before.
llvm::Error mirror(const std::string &Checkout, const std::string &Copy,
                   const Listing &Now, const Listing &Before);

} // namespace fep

#endif
