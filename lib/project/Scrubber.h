// Takes the environment out of what a build has left in a store's workspaces.
//
// Logs of Meson and CTest list it, and so does any recipe that runs `env`. But
// the tests and later builds use these files, and must not notice. So a copy of
// a file of the checkout is left alone. Any other file keeps the variables that
// a build file names, and values that the build can have from elsewhere. Only a
// listing of the whole environment loses more; a script that reads one back
// still inherits the variables.

#ifndef FEP_PROJECT_SCRUBBER_H
#define FEP_PROJECT_SCRUBBER_H

#include "project/Mirror.h"
#include "support/Descriptor.h"
#include "support/InterruptHook.h"

namespace fep {

/// Scrubs when it is destroyed. A process of its own does the work, so that it
/// is also done if fep is interrupted or killed.
class Scrubber {
public:
  /// \p Files are those of the folder \p Checkout. Both paths are absolute.
  Scrubber(const std::string &Store, const std::string &Checkout,
           const Listing &Files);
  Scrubber(const Scrubber &) = delete;
  ~Scrubber();

private:
  /// Safe in a signal handler.
  void awaitProcess() const;

  std::function<void()> Scrub;
  pid_t Process = -1;
  /// The process starts its work once this is written to or closed.
  Descriptor Signal;
  InterruptHook Hook;
};

} // namespace fep

#endif
