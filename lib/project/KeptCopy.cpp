#include "project/KeptCopy.h"

#include "model/Language.h"
#include "model/Unit.h"
#include "project/Checkpoint.h"
#include "project/Surroundings.h"
#include "support/Compiled.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <filesystem>
#include <fstream>

namespace fep {

namespace fs = std::filesystem;

/// A workspace lies in the store. But Makefiles and libtool cannot build where
/// a path needs quoting, so such a store has its workspaces in the user's
/// cache.
static std::string workspaceOf(const std::string &Store, const char *Name) {
  const bool IsPlain = llvm::all_of(Store, [](char C) {
    return llvm::isAlnum(C) || llvm::StringRef("/._+-").contains(C);
  });
  llvm::SmallString<128> Cache;
  if (IsPlain || !llvm::sys::path::cache_directory(Cache))
    return Store + "/" + Name;
  const std::string Folder = (Cache + "/fep/" + idDigest({Store})).str();
  std::error_code ReportedLater;
  fs::create_directories(Folder, ReportedLater);
  return realPath(Folder) + "/" + Name;
}

/// By `BuildKind`. Stores of release 0.1.0 may also have the last.
static constexpr std::array WorkspaceNames = {"build", "record", "diff"};

std::vector<std::string> workspacesOf(const std::string &Store) {
  std::vector<std::string> Folders;
  for (const char *Name : WorkspaceNames)
    if (const std::string Folder = workspaceOf(Store, Name);
        fs::exists(Folder + "/" + WorkspaceSign))
      Folders.push_back(Folder);
  return Folders;
}

KeptCopy::KeptCopy(std::string Checkout, std::string Store, BuildKind Kind)
    : Checkout(std::move(Checkout)), Store(std::move(Store)),
      Root(workspaceOf(this->Store,
                       WorkspaceNames[static_cast<size_t>(Kind)])) {}

llvm::Error KeptCopy::read(llvm::ArrayRef<SourceFile> Replacements) {
  if (llvm::Error Problem = listCheckout(Checkout, Store).moveInto(Now))
    return Problem;
  addSurroundings(Checkout, Store, Now);
  Replaced = Replacements;
  for (const SourceFile &Each : Replaced)
    Now[Each.Path] += std::to_string(llvm::xxh3_64bits(Each.Text));
  std::ifstream File(stamp());
  try {
    cereal::BinaryInputArchive{File}(Last.Key, Last.System, Last.Configure,
                                     Last.TestTargets, Before,
                                     Last.HasSucceeded);
  } catch (const std::exception &) {
    Last = {};
  }
  // If a file is gone, start afresh. What was built from it would otherwise
  // stay. So would the files of tests that were interrupted.
  if (fs::exists(Checkpoint::signIn(Root)) ||
      !std::ranges::includes(llvm::make_first_range(Now),
                             llvm::make_first_range(Before)))
    Last.Key.clear();
  return llvm::Error::success();
}

llvm::Error KeptCopy::remember(const BuildNote &Built) const {
  std::ostringstream Bytes;
  cereal::BinaryOutputArchive{Bytes}(Built.Key, Built.System, Built.Configure,
                                     Built.TestTargets, Now,
                                     Built.HasSucceeded);
  return writeFile(stamp(), Bytes.str());
}

void KeptCopy::forget() const {
  std::error_code NoFile;
  fs::remove(stamp(), NoFile);
}

bool KeptCopy::hasForeignResults(const std::string &Sources) const {
  return llvm::any_of(Now, [&](const auto &Entry) {
    const auto Known = Before.find(Entry.first);
    if (Known != Before.end() && Known->second == Entry.second)
      return false;
    const std::string Copied = Sources + "/" + Entry.first;
    return (Known == Before.end() && llvm::sys::fs::is_regular_file(Copied)) ||
           llvm::is_contained(Last.TestTargets, Copied) ||
           isCompiled(Checkout + "/" + Entry.first);
  });
}

llvm::Error KeptCopy::startAfresh() {
  const std::string Sign = Root + "/" + WorkspaceSign;
  if (fs::exists(Root) && !fs::exists(Sign))
    return badInput("'" + printable(Root) + "' is not fep's to replace",
                    {"name another folder with --store"});
  Last = {};
  Before.clear();
  removeTree(Root);
  return writeFile(Sign, "");
}

llvm::Expected<bool> KeptCopy::update(const std::string &Sources,
                                      bool KnowIncludes) const {
  bool HasMoreThanCode = Before.empty();
  bool HasCode = false;
  for (const auto &[Path, Stamp] : Now)
    if (const auto Known = Before.find(Path);
        Known == Before.end() || Known->second != Stamp) {
      HasMoreThanCode |= Known == Before.end() || !isSourceCode(Path);
      HasCode |= isSourceCode(Path);
    }
  Listing Current = Before;
  if (HasCode && !KnowIncludes)
    for (auto &[Path, Stamp] : Current)
      if (isSourceCode(Path))
        Stamp.clear();
  if (llvm::Error Problem = mirror(Checkout, Sources, Now, Current))
    return Problem;
  for (const SourceFile &Each : Replaced)
    if (Current[Each.Path] != Now.at(Each.Path))
      if (llvm::Error Problem = writeFile(Sources + "/" + Each.Path, Each.Text))
        return Problem;
  return HasMoreThanCode;
}

} // namespace fep
