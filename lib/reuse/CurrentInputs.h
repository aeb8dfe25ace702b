// The files, variables and options of the run in hand, as digests.

#ifndef FEP_REUSE_CURRENTINPUTS_H
#define FEP_REUSE_CURRENTINPUTS_H

#include "engine/Survey.h"
#include "reuse/Environment.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

class CurrentInputs {
public:
  /// To be made after the build and before any test runs: a file that changes
  /// from now on has an unknown digest.
  CurrentInputs(const Provenance &From, const Target &Program);

  /// Adds what the survey found to the basis.
  void learn(const Provenance &From, const Survey &Surveyed);

  const Basis &basis() const { return All; }
  const Folders &folders() const { return Named; }
  Footprint footprintOf(const Test &T, const ReferenceRun &Reference,
                        const MutantDependencies &Left);
  /// Today's, for a test that reads the files of \p Print.
  VariableDigests variablesOf(const Test &T, const Footprint &Print);

  // Each of these takes a portable path.
  uint64_t digestOf(const std::string &Path, bool IsOpened);
  /// Null unless `fep-instrument` linked it.
  const Image *imageOf(const std::string &Path);

private:
  /// Of a regular file, its inode and the time of its last change.
  using Stamp = std::pair<uint64_t, int64_t>;
  static Stamp stampOf(const std::string &RealPath);

  struct File {
    uint64_t Digest = UnknownDigest;
    bool IsFolder = false;
    /// Of the names in a folder, once asked for.
    std::optional<uint64_t> Listing = {};
    std::optional<Image> Code = {};
    /// As it was when it was read.
    Stamp Read = {};
  };

  File &file(const std::string &Path);
  File read(const std::string &RealPath);
  uint64_t list(const std::string &RealPath) const;

  /// In nanoseconds since the epoch.
  int64_t Since;
  Folders Named;
  Environment Variables;
  Basis All;
  llvm::StringMap<File> Files;
};

} // namespace fep

#endif
