#include "project/Mirror.h"

#include "model/Language.h"
#include "store/Store.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

bool isLeftOut(const fs::directory_entry &Entry, const fs::path &Store) {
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

static constexpr llvm::StringLiteral LinkSign = "-> ";

bool isLink(llvm::StringRef Stamp) { return Stamp.starts_with(LinkSign); }

std::string stampOfLink(const fs::path &Target) {
  return LinkSign.str() + Target.native();
}

std::string stampOfFile(const fs::directory_entry &File) {
  return fmt::format("{} {} {}", File.file_size(),
                     File.last_write_time().time_since_epoch().count(),
                     static_cast<int>(File.status().permissions()));
}

/// Whether \p Link leads to source code outside the checkout that belongs to
/// the project. A large folder, or one of the system's, is taken for a
/// dependency.
static bool leadsToCodeOutside(const fs::path &Link,
                               const std::string &Checkout) {
  constexpr size_t MostEntries = 10'000;
  std::error_code Problem;
  const std::string Target = fs::canonical(Link, Problem);
  const auto Holds = [](const std::string &Folder, const std::string &Path) {
    return (Path + "/").starts_with(Folder + "/");
  };
  if (Problem || Holds(Checkout, Target) || Holds(Target, Checkout) ||
      Holds("/usr", Target) || Holds(Target, fs::canonical(Link.parent_path())))
    return false;
  if (!fs::is_directory(Target))
    return isSourceCode(Link.native()) || isGrammar(Link.native());
  size_t Entries = 0;
  bool HasCode = false;
  for (fs::recursive_directory_iterator It(Target, Problem), End;
       !Problem && It != End && ++Entries <= MostEntries; It.increment(Problem))
    HasCode |= It->path().extension() == ".c";
  return HasCode && !Problem && Entries <= MostEntries;
}

static void listBelow(const fs::path &Folder, const std::string &Checkout,
                      const std::string &Store, Listing &Files) {
  // Links that lead in a circle end here.
  constexpr int MostDepth = 64;
  for (const fs::directory_entry &Entry : fs::directory_iterator(Folder)) {
    if (isLeftOut(Entry, Store))
      continue;
    const fs::path Path = Entry.path().lexically_relative(Checkout);
    std::string &Stamp = Files[Path];
    if (Entry.is_symlink() &&
        (std::distance(Path.begin(), Path.end()) > MostDepth ||
         !leadsToCodeOutside(Entry, Checkout)))
      Stamp = stampOfLink(fs::read_symlink(Entry));
    else if (Entry.is_directory())
      listBelow(Entry, Checkout, Store, Files);
    else
      Stamp = stampOfFile(Entry);
  }
}

llvm::Expected<Listing> listCheckout(const std::string &Checkout,
                                     const std::string &Store) try {
  Listing Files;
  listBelow(Checkout, Checkout, Store, Files);
  return Files;
} catch (const fs::filesystem_error &Problem) {
  return cannotCopy(Problem);
}

/// The target for the copy of \p Link. A link into the checkout must lead into
/// the copy, and any other link must lead where it did.
static fs::path linkTarget(const fs::path &Link, llvm::StringRef Stamp,
                           const fs::path &Checkout) {
  const fs::path Target =
      (fs::canonical(Link.parent_path()) / Stamp.substr(LinkSign.size()).str())
          .lexically_normal();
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
    const fs::path From = (fs::path(Checkout) / Path).lexically_normal();
    const fs::path To = (fs::path(Copy) / Path).lexically_normal();
    if (!isLink(Stamp) && fs::is_directory(From)) {
      fs::create_directories(To);
      continue;
    }
    fs::remove(To);
    if (isLink(Stamp)) {
      fs::create_symlink(linkTarget(From, Stamp, Checkout), To);
      continue;
    }
    fs::copy_file(From, To);
    fs::permissions(To, fs::perms::owner_write, fs::perm_options::add);
    // Keep the files' times, since Autotools go by them. Source code is the
    // exception: it must seem newer than any program that the user built from
    // it.
    if (Before.empty() && !isSourceCode(Path))
      fs::last_write_time(To, fs::last_write_time(From));
  }
  return llvm::Error::success();
} catch (const fs::filesystem_error &Problem) {
  return cannotCopy(Problem);
}

} // namespace fep
