// One mount of a worker's view: an overlay on a folder, or a file or folder
// that shows through the overlay around it.
//
// An overlay's upper layer is in memory, so a run changed nothing exactly when
// that is empty. It cannot be emptied while it is mounted, so undoing a change
// means mounting again. What a layer covers is reached through a descriptor.

#ifndef FEP_SANDBOX_MOUNTLAYER_H
#define FEP_SANDBOX_MOUNTLAYER_H

#include "sandbox/View.h"
#include <sys/stat.h>

namespace fep {

class MountLayer {
public:
  enum class Kind : uint8_t {
    Overlay,
    /// The real thing with the mounts below it, which cannot be written.
    Shown,
    /// The real folder, which can.
    Kept,
  };

  /// Holds on to what is at \p Target now. \p Storage is a free path in memory.
  /// Only with \p IsTrusted may an overlay set the attributes by which it
  /// renames a folder.
  MountLayer(std::string Target, Kind What, std::string Storage,
             bool IsTrusted);

  const std::string &target() const { return Target; }
  bool isWritable() const { return What != Kind::Shown; }
  bool isOverlay() const { return What == Kind::Overlay; }
  dev_t realDevice() const { return Real.st_dev; }

  /// Mounts it at \p Root followed by its target.
  llvm::Error attach(const std::string &Root);
  /// For a file system that can bear no overlay.
  void showOnly() { What = Kind::Shown; }
  /// Drops what was written. It must have been unmounted.
  void discard();

  bool isTouched() const;
  /// Adds those of this layer to \p Changes.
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
