// An image describes a program or a shared library by digests of its parts. The
// digests do not depend on its mutants or its addresses, so two builds can be
// compared a function at a time.
//
// Each object has a section with its unit's digests, and the linker joins those
// sections. `fep-instrument` then appends a digest of everything else to the
// linked file.

#ifndef FEP_MODEL_IMAGE_H
#define FEP_MODEL_IMAGE_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// The digest of a definition covers its tokens after macro expansion, and
/// every declaration that those tokens refer to, directly or not. It does not
/// cover the body of any other function.
struct UnitDigests {
  using ByName = std::map<std::string, uint64_t>;

  /// The absolute paths of the unit's files, without system headers. The main
  /// file is first.
  std::vector<std::string> Files;
  std::vector<std::string> Flags;
  ByName Functions;
  /// Static variables and enumerators. A mutant may bring one of them into a
  /// function that does not name it. There is also an entry `$NAME` for each
  /// `getenv("NAME")`.
  ByName Values;
  /// The variables that other units can use.
  ByName Globals;
  /// A digest of all that takes effect without a call that leaves a track, such
  /// as a constructor. Zero if that cannot be known.
  uint64_t Rest = 0;
  /// The unit may read an environment variable whose name it does not spell
  /// out.
  bool ReadsAnyVariable = false;

  void serialize(auto &Archive) {
    Archive(Files, Flags, Functions, Values, Globals, Rest, ReadsAnyVariable);
  }
  bool operator==(const UnitDigests &) const = default;
};

struct LinkDigests {
  std::vector<std::string> Flags;
  /// A digest of everything that was linked in, apart from the units.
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

/// A line of assembly that puts \p Digests into `DigestSection`.
std::string sectionWith(const UnitDigests &Digests);
/// The digests of the units in the ELF file \p Bytes. The list is empty if they
/// are missing or damaged.
std::vector<UnitDigests> unitsIn(llvm::StringRef Bytes);

/// The trailer that holds \p Link, to be appended to the linked file \p Bytes.
std::string trailerFor(llvm::StringRef Bytes, const LinkDigests &Link);
/// Reads the image of the file \p Bytes. Returns nothing unless the file is
/// exactly as `fep-instrument` linked it.
std::optional<Image> imageIn(llvm::StringRef Bytes);

/// Estimates `UnitDigests::ReadsAnyVariable` for a file that fep did not
/// compile, from its \p Path and its \p Bytes.
bool mayReadAnyVariable(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace fep

#endif
