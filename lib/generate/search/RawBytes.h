// Writes and reads the structs that fep shares with C code, as they lie in
// memory.

#ifndef FEP_GENERATE_SEARCH_RAWBYTES_H
#define FEP_GENERATE_SEARCH_RAWBYTES_H

#include "llvm/ADT/StringRef.h"
#include <cstring>
#include <optional>

namespace fep {

template <typename T> void appendRaw(std::string &Bytes, const T &Value) {
  Bytes.append(reinterpret_cast<const char *>(&Value), sizeof Value);
}

/// Takes a value off the front of \p Bytes, if there are enough of them.
template <typename T> std::optional<T> takeRaw(llvm::StringRef &Bytes) {
  T Value;
  if (Bytes.size() < sizeof Value)
    return std::nullopt;
  std::memcpy(&Value, Bytes.data(), sizeof Value);
  Bytes = Bytes.drop_front(sizeof Value);
  return Value;
}

} // namespace fep

#endif
