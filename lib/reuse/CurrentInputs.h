// Digests of the files, environment variables and options of the current run.
// They go into this run's footprints, and are compared with those of earlier
// runs.

#ifndef FEP_REUSE_CURRENTINPUTS_H
#define FEP_REUSE_CURRENTINPUTS_H

#include "engine/Survey.h"
#include "reuse/Environment.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

class CurrentInputs {
public:
  /// Call this after the build and before any test runs. A file that changes
  /// from then on has an unknown digest.
  CurrentInputs(const Provenance &From, const Target &Program);

  /// Adds what the survey found to the basis.
  void learn(const Provenance &From, const Survey &Surveyed);

  const Basis &basis() const { return All; }
  const Folders &folders() const { return Named; }
  Footprint footprintOf(const Test &T, const ReferenceRun &Reference,
                        const MutantDependencies &Dependencies);
  /// The current digests of the variables that \p T can read, if it reads the
  /// files of \p Print.
  VariableDigests variablesOf(const Test &T, const Footprint &Print);

  /// The digest of the file at the portable \p Path. For a folder that
  /// \p IsOpened, it is a digest of the names in it.
  uint64_t digestOf(const std::string &Path, bool IsOpened);
  /// The digests of the code in the file at the portable \p Path. Null unless
  /// `fep-instrument` linked the file.
  const Image *imageOf(const std::string &Path);

private:
  /// A regular file's inode, and the time of its last change.
  using Stamp = std::pair<uint64_t, int64_t>;
  static Stamp stampOf(const std::string &RealPath);

  struct File {
    uint64_t Digest = UnknownDigest;
    bool IsFolder = false;
    /// For a folder, a digest of the names in it, once that has been asked for.
    std::optional<uint64_t> Listing = {};
    std::optional<Image> Code = {};
    /// The file's stamp at the time that it was read.
    Stamp Read = {};
  };

  File &file(const std::string &Path);
  File read(const std::string &RealPath);
  uint64_t list(const std::string &RealPath) const;

  /// When this object was made, in nanoseconds since the epoch.
  int64_t Since;
  Folders Named;
  Environment Variables;
  Basis All;
  llvm::StringMap<File> Files;
};

} // namespace fep

#endif
