// What a run's cells depend on, as the store keeps it. Paths are portable, so
// that a store still counts in another folder. Only the build of fep that wrote
// these has any use for them.

#ifndef FEP_REUSE_FOOTPRINT_H
#define FEP_REUSE_FOOTPRINT_H

#include "engine/MutantDependencies.h"
#include "model/Image.h"
#include "store/Faults.h"
#include "support/Folders.h"

namespace fep {

/// A digest that equals no other, nor itself.
inline constexpr uint64_t UnknownDigest = 0;

constexpr bool isSame(uint64_t Then, uint64_t Now) {
  return Then == Now && Then != UnknownDigest;
}

/// Of all tests.
struct Basis {
  /// It comes first, since the store reads it. `fep record` fills in no more.
  InputDigests Inputs;
  /// Of fep's own programs, and Clang.
  uint64_t Tools = UnknownDigest;
  /// Of the options that bear on a verdict.
  uint64_t Options = UnknownDigest;
  /// Of the units with their mutants, exactly as they were compiled.
  uint64_t Units = UnknownDigest;
  /// Of the files that the original reads, by path.
  std::map<std::string, Image> Images = {};

  static std::optional<Basis> decode(llvm::StringRef Bytes);
  std::string encode() const;
  /// What only one of the two has becomes unknown.
  void merge(const Basis &Other);

  void serialize(auto &Archive) {
    Archive(Inputs, Tools, Options, Units, Images);
  }
};

/// Of the variables that one test can have read. See Environment.h.
struct VariableDigests {
  std::map<std::string, uint64_t> Named;
  /// Nothing if there are no others.
  std::optional<uint64_t> Others;

  void serialize(auto &Archive) { Archive(Named, Others); }
  bool operator==(const VariableDigests &) const = default;
};

/// Of one test.
struct Footprint {
  struct File {
    bool IsOpened = false;
    uint64_t Digest = UnknownDigest;

    void serialize(auto &Archive) { Archive(IsOpened, Digest); }
  };

  /// The original's, in order.
  std::vector<uint16_t> Tracks;
  std::set<ExtraCall> ExtraCalls;
  /// What the original or any mutant asked about, by path.
  std::map<std::string, File> Files;
  /// Not even the original was watched.
  bool IsBlind = false;
  VariableDigests Variables = {};

  static std::optional<Footprint> decode(llvm::StringRef Bytes);
  std::string encode() const;
  /// \p Other is of the same test's other cells.
  void merge(const Footprint &Other);

  void serialize(auto &Archive) {
    Archive(Tracks, ExtraCalls, Files, IsBlind, Variables);
  }
};

/// The names of a run's folders.
Folders foldersOf(const Provenance &From);

} // namespace fep

#endif
