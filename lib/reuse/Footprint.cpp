#include "reuse/Footprint.h"

#include "support/Packing.h"

namespace fep {

// Changes with any field of either.
static constexpr llvm::StringLiteral Label = "f1";

std::optional<Basis> Basis::decode(llvm::StringRef Bytes) {
  return unpackSealed<Basis>(Label, Bytes);
}

std::string Basis::encode() const { return seal(Label, pack(*this)); }

static void keepIfSame(uint64_t &Own, uint64_t Other) {
  Own = Own == Other ? Own : UnknownDigest;
}

void Basis::merge(const Basis &Other) {
  keepIfSame(Units, Other.Units);
  for (auto &[Name, Digest] : Variables)
    if (!Other.Variables.contains(Name))
      Digest = UnknownDigest;
  for (const auto &[Name, Digest] : Other.Variables)
    keepIfSame(Variables[Name], Digest);
  for (const auto &[Path, Code] : Other.Images)
    if (Image &Own = Images.try_emplace(Path, Code).first->second; Own != Code)
      Own = {};
}

std::optional<Footprint> Footprint::decode(llvm::StringRef Bytes) {
  return unpackSealed<Footprint>(Label, Bytes);
}

std::string Footprint::encode() const { return seal(Label, pack(*this)); }

void Footprint::merge(const Footprint &Other) {
  Strays.insert(Other.Strays.begin(), Other.Strays.end());
  for (const auto &[Path, Theirs] : Other.Files) {
    File &Own = Files.try_emplace(Path, Theirs).first->second;
    keepIfSame(Own.Digest, Theirs.Digest);
  }
  IsBlind |= Other.IsBlind || Tracks != Other.Tracks;
  if (!Folder)
    Folder = Other.Folder;
  else if (Other.Folder)
    keepIfSame(*Folder, *Other.Folder);
}

Folders foldersOf(const Origin &From) {
  Folders Named;
  Named.name(From.Project, "project");
  Named.name(From.WorkFolder, "work");
  return Named;
}

} // namespace fep
