#include "project/Mirror.h"

#include "model/Language.h"
#include "store/Store.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

static bool isLeftOut(const fs::directory_entry &Entry, const fs::path &Store) {
  const fs::path &Path = Entry.path();
  if (llvm::is_contained({".git", ".hg", ".svn", ".fep", "CMakeFiles",
                          "CMakeCache.txt", "fep.toml", "fep.marks"},
                         Path.filename()))
    return true;
  if (Entry.is_symlink())
    return false;
  if (!Entry.is_directory())
    return !Entry.is_regular_file() || Path.extension() == ".o" ||
           Path.extension() == ".lo";
  return Path == Store || isStore(Path) || fs::exists(Path / WorkspaceSign) ||
         fs::exists(Path / "meson-private") ||
         (fs::exists(Path / "CMakeCache.txt") &&
          !fs::exists(Path / "CMakeLists.txt"));
}

static llvm::Error cannotCopy(const fs::filesystem_error &Problem) {
  return badInput(fmt::format("cannot copy '{}': {}", Problem.path1().string(),
                              Problem.code().message()),
                  {"fep builds in a copy of the checkout, so it must be able "
                   "to read all of that, and to write to --store"});
}

llvm::Expected<Listing> listCheckout(const std::string &Checkout,
                                     const std::string &Store) try {
  Listing Files;
  for (fs::recursive_directory_iterator It(Checkout), End; It != End; ++It) {
    if (isLeftOut(*It, Store)) {
      It.disable_recursion_pending();
      continue;
    }
    std::string &Stamp = Files[It->path().lexically_relative(Checkout)];
    if (It->is_symlink())
      Stamp = fs::read_symlink(*It);
    else if (It->is_regular_file())
      Stamp = fmt::format("{} {} {}", It->file_size(),
                          It->last_write_time().time_since_epoch().count(),
                          static_cast<int>(It->status().permissions()));
  }
  return Files;
} catch (const fs::filesystem_error &Problem) {
  return cannotCopy(Problem);
}

/// A link into the checkout leads into the copy, and any other where it did.
static fs::path linkTarget(const fs::path &Link, const fs::path &Checkout) {
  const fs::path Target =
      (Link.parent_path() / fs::read_symlink(Link)).lexically_normal();
  return *Target.lexically_relative(Checkout).begin() == ".."
             ? Target
             : Target.lexically_relative(Link.parent_path());
}

llvm::Error mirror(const std::string &Checkout, const std::string &Copy,
                   const Listing &Now, const Listing &Before) try {
  fs::create_directories(Copy);
  for (const auto &[Path, Stamp] : Now) {
    const auto Known = Before.find(Path);
    if (Known != Before.end() && Known->second == Stamp)
      continue;
    const fs::path From = fs::path(Checkout) / Path;
    const fs::path To = fs::path(Copy) / Path;
    if (fs::is_directory(fs::symlink_status(From))) {
      fs::create_directories(To);
      continue;
    }
    fs::remove(To);
    if (fs::is_symlink(From)) {
      fs::create_symlink(linkTarget(From, Checkout), To);
      continue;
    }
    fs::copy_file(From, To);
    fs::permissions(To, fs::perms::owner_write, fs::perm_options::add);
    // Autotools go by these times. Code must seem newer than any program that
    // the user has built from it.
    if (Before.empty() && !isSourceCode(Path))
      fs::last_write_time(To, fs::last_write_time(From));
  }
  return llvm::Error::success();
} catch (const fs::filesystem_error &Problem) {
  return cannotCopy(Problem);
}

} // namespace fep
