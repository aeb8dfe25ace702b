// Values as bytes, for a reader that is this very build of fep.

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

/// \p Bytes came whole from `pack`, in a copy of this very process.
template <typename... Ts> void unpack(llvm::StringRef Bytes, Ts &...Values) {
  std::istringstream Stream(Bytes.str());
  cereal::BinaryInputArchive{Stream}(Values...);
}

/// \p Bytes, compressed, under a \p Label that changes with their form.
std::string seal(llvm::StringRef Label, llvm::StringRef Bytes);
/// Nothing unless \p Sealed is whole and has that label.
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
