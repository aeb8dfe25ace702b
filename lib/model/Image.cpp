#include "model/Image.h"

#include "support/Packing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

// Change this label whenever a field of the digests changes.
static constexpr llvm::StringLiteral Label = "fep digests 1";

static std::string lineOf(const auto &Digests) {
  return llvm::toHex(seal(Label, pack(Digests)));
}

template <typename T> static std::optional<T> fromLine(llvm::StringRef Line) {
  std::string Sealed;
  return llvm::tryGetFromHex(Line, Sealed) ? unpackSealed<T>(Label, Sealed)
                                           : std::nullopt;
}

std::string sectionWith(const UnitDigests &Digests) {
  return fmt::format(
      R"(.pushsection {},"",%progbits; .ascii "{}\n"; .popsection)",
      DigestSection.data(), lineOf(Digests));
}

static llvm::StringRef sectionIn(llvm::StringRef Bytes) {
  if (!Bytes.starts_with("\177ELF"))
    return "";
  const auto File = llvm::expectedToOptional(
      llvm::object::ObjectFile::createELFObjectFile({Bytes, ""}));
  if (File)
    for (const llvm::object::SectionRef &Section : (*File)->sections())
      if (llvm::expectedToOptional(Section.getName()) == DigestSection)
        return llvm::expectedToOptional(Section.getContents()).value_or("");
  return "";
}

std::vector<UnitDigests> unitsIn(llvm::StringRef Bytes) {
  std::vector<UnitDigests> Units;
  for (const llvm::StringRef Line :
       llvm::split(sectionIn(Bytes).rtrim(), '\n')) {
    std::optional<UnitDigests> Unit = fromLine<UnitDigests>(Line);
    if (!Unit)
      return {};
    Units.push_back(std::move(*Unit));
  }
  return Units;
}

std::string trailerFor(llvm::StringRef Bytes, const LinkDigests &Link) {
  return "\n" + lineOf(std::pair(llvm::xxh3_64bits(Bytes), Link));
}

std::optional<Image> imageIn(llvm::StringRef Bytes) {
  std::vector<UnitDigests> Units = unitsIn(Bytes);
  if (Units.empty())
    return std::nullopt;
  const auto [Linked, Line] = Bytes.rsplit('\n');
  auto Trailer = fromLine<std::pair<uint64_t, LinkDigests>>(Line);
  if (!Trailer || Trailer->first != llvm::xxh3_64bits(Linked))
    return std::nullopt;
  return Image{std::move(Units), std::move(Trailer->second)};
}

bool mayReadAnyVariable(llvm::StringRef Path, llvm::StringRef Bytes) {
  // The system's libraries and fep's runtime spell out the names of the
  // variables that they read for themselves.
  static const llvm::Regex OfSystem(
      "^(lib(c|m|gcc|fep-runtime)[-._]|ld-linux|[a-zS]?crt)");
  return !OfSystem.match(llvm::sys::path::filename(Path)) &&
         (Bytes.contains("getenv") || Bytes.contains("environ"));
}

} // namespace fep
