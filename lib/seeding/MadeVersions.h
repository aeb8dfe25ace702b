// Makes faulty versions for `fep faults --make`: each with one seeded fault, or
// with several known ones. docs/faults.md gives the rules.

#ifndef FEP_SEEDING_MADEVERSIONS_H
#define FEP_SEEDING_MADEVERSIONS_H

#include "store/Store.h"
#include "verify/RevealFaults.h"

namespace fep {

struct MadeVersion {
  std::string Name;
  std::vector<SourceFile> Changed;
  /// For a version with several faults: the tests that reveal one of them
  /// alone.
  llvm::BitVector RevealParts = {};
};

struct MakingRequest {
  size_t Count = 0;
  uint64_t Seed = 0;
  unsigned Jobs = 1;
  std::string Store;
  /// How many faults each version has. Over 1, they are the store's own faults
  /// or mutants.
  unsigned Parts = 1;
  bool CombinesMutants = false;
  /// The faults that stay in the store. None of them is made again.
  llvm::ArrayRef<Fault> Kept;

  bool isTaken(const std::string &Name) const {
    return std::ranges::count(Kept, Name, &Fault::Name) > 0;
  }
};

/// Each returns fewer versions than it is asked for if it finds no more.
llvm::Expected<std::vector<MadeVersion>>
seedFaults(const MakingRequest &Request, const Results &Run,
           VersionRunner &Runner);
llvm::Expected<std::vector<MadeVersion>>
combineFaults(const MakingRequest &Request, StoreReader &Store,
              const VersionRunner &Runner);

/// Fails unless \p Folder is missing or empty.
llvm::Error checkVersionFolder(const std::string &Folder);
llvm::Error writeVersions(const std::string &Folder,
                          llvm::ArrayRef<MadeVersion> All);

/// How the faults of one version act on each other. Each is a number of tests.
struct Interference {
  /// They reveal one of the faults alone.
  size_t OfParts = 0;
  /// They do so, and do not reveal the whole version.
  size_t Masked = 0;
  /// They reveal the version, and none of its faults alone.
  size_t OnlyWhole = 0;
};

Interference interferenceOf(const MadeVersion &Made, const TriedVersion &Tried,
                            llvm::ArrayRef<size_t> Tests);

inline bool isCombined(const Fault &Own) {
  return llvm::is_contained(Own.Name, '+');
}

} // namespace fep

#endif
