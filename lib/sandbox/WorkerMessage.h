// What a worker tells the process that started it, over a stream socket.

#ifndef FEP_SANDBOX_WORKERMESSAGE_H
#define FEP_SANDBOX_WORKERMESSAGE_H

#include "support/Error.h"
#include <optional>

namespace fep {

struct WorkerMessage {
  enum class Kind : uint8_t {
    /// The worker has set up its sandbox.
    Ready,
    Reply,
    Failed,
    /// No job is left.
    Finished,
  };

  Kind What = Kind::Ready;
  size_t Job = 0;
  /// The reply, or the failure's cause.
  std::string Text = {};
  ExitCode Code = ExitCode::BadInput;
  std::vector<std::string> Notes = {};

  static WorkerMessage fromError(llvm::Error Problem);
  llvm::Error toError() const;
};

/// False if nobody listens any more.
bool sendMessage(int Socket, const WorkerMessage &Sent);

/// Waits for a whole message. None if the sender is gone.
std::optional<WorkerMessage> receiveMessage(int Socket);

} // namespace fep

#endif
