// What a run's cells depend on, in the form that the store keeps. A `Basis`
// holds what all tests share, and a `Footprint` what is one test's own.
//
// Paths are *portable*: a name such as `<project>` stands for each of the run's
// folders, so that a store can still be reused in another folder. Only the
// build of fep that wrote these records can reuse cells by them.

#ifndef FEP_REUSE_FOOTPRINT_H
#define FEP_REUSE_FOOTPRINT_H

#include "engine/MutantDependencies.h"
#include "model/Image.h"
#include "store/Faults.h"
#include "support/Folders.h"

namespace fep {

/// Stands for a digest that is not known. To `isSame`, it equals no digest, not
/// even itself.
inline constexpr uint64_t UnknownDigest = 0;

constexpr bool isSame(uint64_t Then, uint64_t Now) {
  return Then == Now && Then != UnknownDigest;
}

/// What the cells of all tests depend on.
struct Basis {
  /// This field must come first, since the store reads it. `fep record` fills
  /// in no other.
  InputDigests Inputs;
  /// A digest of fep's own programs, and of Clang.
  uint64_t Tools = UnknownDigest;
  /// A digest of the options that bear on a verdict.
  uint64_t Options = UnknownDigest;
  /// A digest of the units with their mutants, exactly as they were compiled,
  /// and of the options that chose among those mutants.
  uint64_t Units = UnknownDigest;
  /// The digests of the code in each measured program or library that the
  /// original loads, by portable path.
  std::map<std::string, Image> Images = {};

  static std::optional<Basis> decode(llvm::StringRef Bytes);
  std::string encode() const;
  /// Adds the basis of another shard. A digest of a file or of the units on
  /// which the two differ becomes unknown.
  void merge(const Basis &Other);

  void serialize(auto &Archive) {
    Archive(Inputs, Tools, Options, Units, Images);
  }
};

/// Digests of the environment variables that one test can have read. See
/// Environment.h.
struct VariableDigests {
  std::map<std::string, uint64_t> Named;
  /// One digest of all the variables that the test only may read and that are
  /// not in `Named`, or nothing if there are none.
  std::optional<uint64_t> Others;

  void serialize(auto &Archive) { Archive(Named, Others); }
  bool operator==(const VariableDigests &) const = default;
};

/// What the cells of one test depend on.
struct Footprint {
  struct File {
    bool IsOpened = false;
    uint64_t Digest = UnknownDigest;

    void serialize(auto &Archive) { Archive(IsOpened, Digest); }
  };

  /// The tracks that the original leaves, sorted.
  std::vector<uint16_t> Tracks;
  std::set<ExtraCall> ExtraCalls;
  /// The files that the original or any mutant asked about, by portable path.
  std::map<std::string, File> Files;
  /// Not even the original's reads are known, so no cell can be reused.
  bool IsBlind = false;
  VariableDigests Variables = {};

  static std::optional<Footprint> decode(llvm::StringRef Bytes);
  std::string encode() const;
  /// Adds \p Other, the footprint of other cells of the same test.
  void merge(const Footprint &Other);

  void serialize(auto &Archive) {
    Archive(Tracks, ExtraCalls, Files, IsBlind, Variables);
  }
};

/// The folders of the run \p From, with the names that stand for them in
/// portable paths.
Folders foldersOf(const Provenance &From);

} // namespace fep

#endif
