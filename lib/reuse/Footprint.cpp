#include "reuse/Footprint.h"

#include "support/Packing.h"

namespace fep {

// Change this label whenever a field of `Footprint` changes.
static constexpr llvm::StringLiteral Label = "f2";

std::optional<Basis> Basis::decode(llvm::StringRef Bytes) {
  return unpackSealed<Basis>(BasisLabel, Bytes);
}

std::string Basis::encode() const { return seal(BasisLabel, pack(*this)); }

static void keepIfSame(uint64_t &Own, uint64_t Other) {
  Own = Own == Other ? Own : UnknownDigest;
}

void Basis::merge(const Basis &Other) {
  Inputs.AreKnown &= Other.Inputs.AreKnown;
  for (const auto &[Path, Digest] : Other.Inputs.ByPath)
    keepIfSame(Inputs.ByPath.try_emplace(Path, Digest).first->second, Digest);
  keepIfSame(Units, Other.Units);
  for (const auto &[Path, Code] : Other.Images)
    if (Image &Own = Images.try_emplace(Path, Code).first->second; Own != Code)
      Own = {};
}

namespace {
/// The form that the first release wrote. Its cells are not reused, but
/// `--diff` still has a use for its list of files.
struct FirstFootprint : Footprint {
  void serialize(auto &Archive) { Archive(Tracks, ExtraCalls, Files); }
};
} // namespace

std::optional<Footprint> Footprint::decode(llvm::StringRef Bytes) {
  if (const auto First = unpackSealed<FirstFootprint>("f1", Bytes))
    return Footprint{First->Tracks, First->ExtraCalls, First->Files, true};
  return unpackSealed<Footprint>(Label, Bytes);
}

std::string Footprint::encode() const { return seal(Label, pack(*this)); }

void Footprint::merge(const Footprint &Other) {
  ExtraCalls.insert(Other.ExtraCalls.begin(), Other.ExtraCalls.end());
  for (const auto &[Path, Theirs] : Other.Files) {
    File &Own = Files.try_emplace(Path, Theirs).first->second;
    keepIfSame(Own.Digest, Theirs.Digest);
  }
  IsBlind |= Other.IsBlind || Tracks != Other.Tracks;
  if (Variables != Other.Variables)
    Variables = {{}, UnknownDigest};
}

Folders foldersOf(const Provenance &From) {
  Folders Named;
  Named.name(From.Project, "project");
  Named.name(From.WorkFolder, "work");
  return Named;
}

} // namespace fep
