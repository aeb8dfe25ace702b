// Digests that only their maker can test a guess against.
//
// A secret that is short can be found from any digest that anyone can compute,
// with a salt or without, and so can one secret among known values. So these
// take a random key, which stays with the user and never enters a store.

#ifndef FEP_REUSE_USERKEY_H
#define FEP_REUSE_USERKEY_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace fep {

class UserKey {
public:
  /// Reads the key, or makes it on first use. Nothing if it has no place, or
  /// only one inside \p Copied, a folder that is copied into the store.
  static std::optional<UserKey> load(llvm::StringRef Copied);

  uint64_t digest(llvm::StringRef Bytes) const;

private:
  explicit UserKey(std::string Key) : Key(std::move(Key)) {}

  std::string Key;
};

} // namespace fep

#endif
