#include "project/UserKey.h"

#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Endian.h"
#include <filesystem>
#include <sodium.h>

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
  if (Key.size() != KeyBytes || sodium_init() < 0)
    return std::nullopt;
  return UserKey(std::move(Key));
}

uint64_t UserKey::digest(llvm::StringRef Bytes) const {
  const std::string Keyed = Key + Bytes.str();
  return llvm::support::endian::read64le(
      llvm::BLAKE3::hash<8>(llvm::arrayRefFromStringRef(Keyed)).data());
}

static constexpr size_t NonceBytes = crypto_secretbox_NONCEBYTES,
                        TagBytes = crypto_secretbox_MACBYTES, BlockBytes = 4096;

static unsigned char *bytesOf(std::string &Text) {
  return reinterpret_cast<unsigned char *>(Text.data());
}

/// Each label has a key of its own, and none is the key of the digests.
static auto cipherKey(const std::string &Key, llvm::StringRef Label) {
  std::array<unsigned char, crypto_secretbox_KEYBYTES> Derived;
  crypto_generichash(Derived.data(), Derived.size(), Label.bytes_begin(),
                     Label.size(), llvm::StringRef(Key).bytes_begin(),
                     Key.size());
  return Derived;
}

std::string UserKey::encrypt(std::string Text, llvm::StringRef Label) const {
  const size_t Size = Text.size();
  Text.resize(llvm::alignTo(Size + 1, BlockBytes));
  sodium_pad(nullptr, bytesOf(Text), Size, BlockBytes, Text.size());
  std::string Bytes(NonceBytes + TagBytes + Text.size(), 0);
  randombytes_buf(Bytes.data(), NonceBytes);
  crypto_secretbox_easy(bytesOf(Bytes) + NonceBytes, bytesOf(Text), Text.size(),
                        bytesOf(Bytes), cipherKey(Key, Label).data());
  return Bytes;
}

std::optional<std::string> UserKey::decrypt(llvm::StringRef Bytes,
                                            llvm::StringRef Label) const {
  if (Bytes.size() < NonceBytes + TagBytes)
    return std::nullopt;
  std::string Text(Bytes.size() - NonceBytes - TagBytes, 0);
  size_t Size = 0;
  if (crypto_secretbox_open_easy(bytesOf(Text),
                                 Bytes.bytes_begin() + NonceBytes,
                                 Bytes.size() - NonceBytes, Bytes.bytes_begin(),
                                 cipherKey(Key, Label).data()) != 0 ||
      sodium_unpad(&Size, bytesOf(Text), Text.size(), BlockBytes) != 0)
    return std::nullopt;
  Text.resize(Size);
  return Text;
}

} // namespace fep
