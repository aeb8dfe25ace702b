// Values as the bytes that a worker sends back.

#ifndef FEP_ENGINE_REPLIES_H
#define FEP_ENGINE_REPLIES_H

#include "llvm/ADT/StringRef.h"
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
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

} // namespace fep

#endif
