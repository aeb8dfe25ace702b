#include "sandbox/WorkerMessage.h"

#include "support/Packing.h"
#include "llvm/Support/Errno.h"
#include <cstring>
#include <sys/socket.h>

namespace fep {

template <typename Archive>
static void serialize(Archive &Fields, WorkerMessage &M) {
  Fields(M.What, M.Job, M.Text, M.Code, M.Notes);
}

WorkerMessage WorkerMessage::fromError(llvm::Error Problem) {
  WorkerMessage Result{Kind::Failed};
  llvm::handleAllErrors(
      std::move(Problem),
      [&](const Failure &F) {
        Result = {Kind::Failed, 0, F.Cause, F.Code, F.Notes};
      },
      [&](const llvm::ErrorInfoBase &Other) { Result.Text = Other.message(); });
  return Result;
}

llvm::Error WorkerMessage::toError() const {
  return llvm::make_error<Failure>(Code, Text, Notes);
}

/// Calls \p Transfer, which is `send` or `recv`, until \p Size bytes have
/// moved.
template <typename Call>
static bool transferAll(Call Transfer, int Socket, void *Bytes, size_t Size,
                        int Flags) {
  for (size_t Done = 0; Done < Size;) {
    const ssize_t Count = llvm::sys::RetryAfterSignal(
        -1, Transfer, Socket, static_cast<char *>(Bytes) + Done, Size - Done,
        Flags);
    if (Count <= 0)
      return false;
    Done += Count;
  }
  return true;
}

bool sendMessage(int Socket, const WorkerMessage &Sent) {
  // The size goes in the same call, so that the receiver wakes once.
  std::string Frame = pack(size_t{0}, Sent);
  const size_t Size = Frame.size() - sizeof Size;
  std::memcpy(Frame.data(), &Size, sizeof Size);
  return transferAll(send, Socket, Frame.data(), Frame.size(), MSG_NOSIGNAL);
}

std::optional<WorkerMessage> receiveMessage(int Socket) {
  size_t Size = 0;
  if (!transferAll(recv, Socket, &Size, sizeof Size, 0))
    return std::nullopt;
  std::string Frame(Size, '\0');
  if (!transferAll(recv, Socket, Frame.data(), Size, 0))
    return std::nullopt;
  WorkerMessage Received;
  unpack(Frame, Received);
  return Received;
}

} // namespace fep
