// What a program or a shared library is made of, in digests that stay the same
// whatever its mutants and its addresses are. Two builds can then be compared a
// function at a time.
//
// Each object has a section with its unit's digests, which the linker joins.
// `fep-instrument` appends the digest of the rest to what it links.

#ifndef FEP_MODEL_IMAGE_H
#define FEP_MODEL_IMAGE_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// A definition's digest covers its tokens after macro expansion, and every
/// declaration that those lead to, but no other function's body.
struct UnitDigests {
  using ByName = std::map<std::string, uint64_t>;

  /// Absolute paths of the files that are no system headers, its own first.
  std::vector<std::string> Files;
  std::vector<std::string> Flags;
  ByName Functions;
  /// Static variables and enumerators, which a mutant may bring into a function
  /// that does not name them. Also `$NAME`, for each `getenv("NAME")`.
  ByName Values;
  /// The variables that other units can use.
  ByName Globals;
  /// What takes effect without a call that leaves a track. Zero if that cannot
  /// be known.
  uint64_t Rest = 0;
  /// It may read a variable of the environment that it does not spell out.
  bool ReadsAnyVariable = false;

  void serialize(auto &Archive) {
    Archive(Files, Flags, Functions, Values, Globals, Rest, ReadsAnyVariable);
  }
  bool operator==(const UnitDigests &) const = default;
};

struct LinkDigests {
  std::vector<std::string> Flags;
  /// Of all that was linked in and is no unit.
  uint64_t Rest = 0;
  bool ReadsAnyVariable = false;

  void serialize(auto &Archive) { Archive(Flags, Rest, ReadsAnyVariable); }
  bool operator==(const LinkDigests &) const = default;
};

struct Image {
  std::vector<UnitDigests> Units;
  LinkDigests Link;

  void serialize(auto &Archive) { Archive(Units, Link); }
  bool operator==(const Image &) const = default;
};

inline constexpr llvm::StringLiteral DigestSection = ".fep.digests";

/// A line of assembly that puts \p Digests into that section.
std::string sectionWith(const UnitDigests &Digests);
/// The units in the ELF file \p Bytes, or none.
std::vector<UnitDigests> unitsIn(llvm::StringRef Bytes);

/// What to append to the linked file \p Bytes.
std::string trailerFor(llvm::StringRef Bytes, const LinkDigests &Link);
/// Nothing unless the file is as `fep-instrument` linked it.
std::optional<Image> imageIn(llvm::StringRef Bytes);

/// The same as `UnitDigests::ReadsAnyVariable`, for code that fep did not
/// compile.
bool mayReadAnyVariable(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace fep

#endif
