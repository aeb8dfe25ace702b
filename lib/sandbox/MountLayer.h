// One mount of a worker's view. It is either an overlay on a folder, or a real
// file or folder that shows through the overlay around it.
//
// An overlay writes to its upper layer, which is in memory. So a run has
// changed nothing exactly when the upper layer is empty. The upper layer cannot
// be emptied while it is mounted, so undoing a change means mounting again. The
// real files under a mount are reached through a descriptor that was opened
// before.

#ifndef FEP_SANDBOX_MOUNTLAYER_H
#define FEP_SANDBOX_MOUNTLAYER_H

#include "sandbox/View.h"
#include <sys/stat.h>

namespace fep {

class MountLayer {
public:
  enum class Kind : uint8_t {
    Overlay,
    /// The real file or folder, with the mounts below it. Runs cannot write it.
    Shown,
    /// The real folder. Runs can write it, and their changes are kept.
    Kept,
  };

  /// Opens what is at \p Target now. \p Storage is an unused path on a file
  /// system in memory. Only with \p IsTrusted may an overlay set the
  /// `trusted.*` attributes, which it needs in order to rename a folder.
  MountLayer(std::string Target, Kind What, std::string Storage,
             bool IsTrusted);

  const std::string &target() const { return Target; }
  bool isWritable() const { return What != Kind::Shown; }
  bool isOverlay() const { return What == Kind::Overlay; }
  dev_t realDevice() const { return Real.st_dev; }

  /// Mounts this layer at the path that is \p Root followed by the target.
  llvm::Error attach(const std::string &Root);
  /// Makes this layer `Shown`, for a file system on which no overlay can be
  /// mounted.
  void showOnly() { What = Kind::Shown; }
  /// Drops what was written. The layer must have been unmounted.
  void discard();

  bool isTouched() const;
  /// Adds the changes in this layer to \p Changes.
  void addChanges(FileChanges &Changes) const;

private:
  llvm::Error mountOverlay(const std::string &Point);
  std::string upperPath() const { return Storage + "/upper"; }
  void addTouched(const std::string &Folder, PathSet &Touched) const;

  std::string Target;
  Kind What;
  std::string Storage;
  bool IsTrusted;
  Descriptor Base;
  struct stat Real = {};
  Descriptor Upper;
};

} // namespace fep

#endif
