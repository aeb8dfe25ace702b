#include "model/Unit.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

bool Inclusion::isActive(unsigned Offset) const {
  const auto Next = std::ranges::upper_bound(
      Inactive, Offset, {}, &std::pair<unsigned, unsigned>::second);
  return Next == Inactive.end() || Offset < Next->first;
}

uint64_t keyDigest(llvm::ArrayRef<llvm::StringRef> Parts) {
  llvm::SmallString<256> Joined;
  for (const llvm::StringRef Part : Parts) {
    Joined += Part;
    Joined.push_back('\0');
  }
  return llvm::xxh3_64bits(Joined.str());
}

std::string idDigest(llvm::ArrayRef<llvm::StringRef> Parts) {
  return fmt::format("{:016x}", keyDigest(Parts));
}

std::string unitId(uint64_t Key, unsigned Earlier) {
  return fmt::format("{:016x}.{}", Key, Earlier);
}

uint64_t keyOf(llvm::StringRef UnitId) {
  uint64_t Key = 0;
  UnitId.consumeInteger(16, Key);
  return Key;
}

} // namespace fep
