// Removes the environment's variables, which may be secrets, from the files
// that a build has left in a store's workspaces.
//
// The logs of Meson and CTest list the environment, and so does any recipe that
// runs `env`. But tests and later builds use the workspace's files, and must
// not notice the scrubbing. So there are three rules:
// - A copy of a file of the checkout is left alone.
// - Any other file keeps the variables that a build file names, and the values
//   that the build can have from elsewhere.
// - Only a listing of the whole environment loses more. A script that reads
//   such a listing back still inherits the variables.

#ifndef FEP_PROJECT_SCRUBBER_H
#define FEP_PROJECT_SCRUBBER_H

#include "project/Mirror.h"
#include "support/Descriptor.h"
#include "support/InterruptHook.h"

namespace fep {

/// Scrubs the workspaces when this object is destroyed. A separate process does
/// the work, so that it is also done if fep is interrupted or killed.
class Scrubber {
public:
  /// \p Files lists the folder \p Checkout. \p Store and \p Checkout are
  /// absolute paths.
  Scrubber(const std::string &Store, const std::string &Checkout,
           const Listing &Files);
  Scrubber(const Scrubber &) = delete;
  ~Scrubber();

private:
  /// Tells the process to scrub, and waits for it. This is safe in a signal
  /// handler.
  void awaitProcess() const;

  std::function<void()> Scrub;
  pid_t Process = -1;
  /// The process starts its work once this is written to or closed.
  Descriptor Signal;
  InterruptHook Hook;
};

} // namespace fep

#endif
