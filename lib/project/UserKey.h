// Keyed digests, against which only the user who made them can test a guess,
// and files that only that user can read.
//
// Anyone who can compute a digest can find a short secret from it by trying
// values, whether the digest has a salt or not. The same goes for one secret
// that is digested together with known values. So these digests take a random
// key, which stays with the user and never enters a store.

#ifndef FEP_PROJECT_USERKEY_H
#define FEP_PROJECT_USERKEY_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace fep {

class UserKey {
public:
  /// Reads the key, or makes it on first use. Returns nothing if the key has no
  /// place to be kept, or if that place is inside \p Copied, a folder that is
  /// copied into the store.
  static std::optional<UserKey> load(llvm::StringRef Copied);

  uint64_t digest(llvm::StringRef Bytes) const;

  /// Hides \p Text, and all but its rough length. \p Label is not stored, but
  /// `decrypt` needs the same one.
  std::string encrypt(std::string Text, llvm::StringRef Label) const;
  /// Returns nothing if \p Bytes are damaged, or have another key or label.
  std::optional<std::string> decrypt(llvm::StringRef Bytes,
                                     llvm::StringRef Label) const;

private:
  explicit UserKey(std::string Key) : Key(std::move(Key)) {}

  std::string Key;
};

} // namespace fep

#endif
