// Records what went into a link, so that a later run can tell what has changed.
//
// The digests of the link's flags, and of its inputs that are not units, are
// appended to the linked file. They complete its `Image` (model/Image.h). Where
// that cannot be done, the file stays as it is, and any change to it then
// counts as a change to all of it.

#ifndef FEP_INSTRUMENT_LINK_H
#define FEP_INSTRUMENT_LINK_H

#include "instrument/CompilerLine.h"
#include "support/ScratchFolder.h"

namespace fep {

class LinkWatch {
public:
  /// If \p Line links, adds an option to \p Command that has the linker list
  /// its inputs.
  LinkWatch(const CompilerLine &Line, std::vector<std::string> &Command);

  /// Appends the digests to the linked file. Call this once the command has
  /// succeeded.
  void finish() const;

private:
  const CompilerLine &Line;
  std::optional<ScratchFolder> Scratch;
  /// The path of the linker's list of inputs. Empty if there is nothing to do.
  std::string List;
};

} // namespace fep

#endif
