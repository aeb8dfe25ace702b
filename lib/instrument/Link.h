// Completes the `Image` of what a compiler's command links. Where that cannot
// be done, the file stays as it is, and any change to it counts as a change to
// all of it.

#ifndef FEP_INSTRUMENT_LINK_H
#define FEP_INSTRUMENT_LINK_H

#include "instrument/CompilerLine.h"
#include "support/ScratchFolder.h"

namespace fep {

class LinkWatch {
public:
  /// If \p Line links, has \p Command list the linker's inputs.
  LinkWatch(const CompilerLine &Line, std::vector<std::string> &Command);

  /// To be called once the command has succeeded.
  void finish() const;

private:
  const CompilerLine &Line;
  std::optional<ScratchFolder> Scratch;
  /// Empty if there is nothing to do.
  std::string List;
};

} // namespace fep

#endif
