#include "support/Packing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"

namespace fep {

namespace zstd = llvm::compression::zstd;

std::string seal(llvm::StringRef Label, llvm::StringRef Bytes) {
  llvm::SmallVector<uint8_t> Packed;
  zstd::compress(llvm::arrayRefFromStringRef(Bytes), Packed,
                 zstd::BestSpeedCompression);
  std::string Size(sizeof(uint32_t), 0);
  llvm::support::endian::write32le(Size.data(), Bytes.size());
  return (Label + Size + llvm::toStringRef(Packed)).str();
}

std::optional<std::string> unseal(llvm::StringRef Label,
                                  llvm::StringRef Sealed) {
  llvm::SmallVector<uint8_t> Bytes;
  if (!Sealed.consume_front(Label) || Sealed.size() < sizeof(uint32_t) ||
      llvm::errorToBool(zstd::decompress(
          llvm::arrayRefFromStringRef(Sealed.drop_front(sizeof(uint32_t))),
          Bytes, llvm::support::endian::read32le(Sealed.data()))))
    return std::nullopt;
  return llvm::toStringRef(Bytes).str();
}

} // namespace fep
