// Serializes values as bytes. The format is not stable: only the same build of
// fep can read it.

#ifndef FEP_SUPPORT_PACKING_H
#define FEP_SUPPORT_PACKING_H

#include "llvm/ADT/StringRef.h"
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace fep {

template <typename... Ts> std::string pack(const Ts &...Values) {
  std::ostringstream Stream;
  cereal::BinaryOutputArchive{Stream}(Values...);
  return std::move(Stream).str();
}

/// Reads back what `pack` wrote, and checks nothing. \p Bytes must be whole,
/// and must come from this process or a fork of it.
template <typename... Ts> void unpack(llvm::StringRef Bytes, Ts &...Values) {
  std::istringstream Stream(Bytes.str());
  cereal::BinaryInputArchive{Stream}(Values...);
}

/// Compresses \p Bytes and puts \p Label in front. Change the label whenever
/// the format of the bytes changes.
std::string seal(llvm::StringRef Label, llvm::StringRef Bytes);
/// The reverse of `seal`. Returns nothing if \p Sealed is damaged or has
/// another label.
std::optional<std::string> unseal(llvm::StringRef Label,
                                  llvm::StringRef Sealed);

template <typename T>
std::optional<T> unpackSealed(llvm::StringRef Label, llvm::StringRef Sealed) {
  const std::optional<std::string> Bytes = unseal(Label, Sealed);
  if (!Bytes)
    return std::nullopt;
  T Value;
  try {
    unpack(*Bytes, Value);
  } catch (const std::exception &) {
    return std::nullopt;
  }
  return Value;
}

} // namespace fep

#endif
