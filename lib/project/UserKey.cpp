#include "project/UserKey.h"

#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Endian.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

static constexpr ssize_t KeyBytes = 32;

/// The key is not kept among the caches, since those are saved and shared as
/// stores are.
static fs::path keyFile() {
  const fs::path State = valueOf("XDG_STATE_HOME"), Home = valueOf("HOME");
  return (State.is_absolute() ? State : Home / ".local/state") / "fep/key";
}

/// Writes the key to a draft, and links it to its name once it is whole. If two
/// runs race, the first one's key stays.
static void makeKey(const fs::path &File) {
  std::error_code Ignored;
  fs::create_directories(File.parent_path(), Ignored);
  std::string Draft = File.native() + ".XXXXXX";
  const Descriptor Out(mkstemp(Draft.data()));
  if (!Out)
    return;
  char Key[KeyBytes];
  if (getentropy(Key, KeyBytes) == 0 && write(*Out, Key, KeyBytes) == KeyBytes)
    fs::create_hard_link(Draft, File, Ignored);
  fs::remove(Draft, Ignored);
}

std::optional<UserKey> UserKey::load(llvm::StringRef Copied) {
  std::error_code Problem;
  const fs::path File = fs::weakly_canonical(keyFile(), Problem);
  if (!keyFile().is_absolute() || Problem ||
      (!Copied.empty() && File.native().starts_with(Copied.str() + "/")))
    return std::nullopt;
  if (!fs::exists(File, Problem))
    makeKey(File);
  std::string Key = llvm::expectedToOptional(readFile(File)).value_or("");
  if (Key.size() != KeyBytes)
    return std::nullopt;
  return UserKey(std::move(Key));
}

uint64_t UserKey::digest(llvm::StringRef Bytes) const {
  const std::string Keyed = Key + Bytes.str();
  return llvm::support::endian::read64le(
      llvm::BLAKE3::hash<8>(llvm::arrayRefFromStringRef(Keyed)).data());
}

} // namespace fep
