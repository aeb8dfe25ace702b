#include "sandbox/Message.h"

#include "llvm/Support/Errno.h"
#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <sys/socket.h>

namespace fep {

template <typename Archive> static void serialize(Archive &Fields, Message &M) {
  Fields(M.What, M.Job, M.Text, M.Code, M.Notes);
}

Message Message::fromError(llvm::Error Problem) {
  Message Result{Kind::Failed};
  llvm::handleAllErrors(
      std::move(Problem),
      [&](const Failure &F) {
        Result = {Kind::Failed, 0, F.Cause, F.Code, F.Notes};
      },
      [&](const llvm::ErrorInfoBase &Other) { Result.Text = Other.message(); });
  return Result;
}

llvm::Error Message::toError() const {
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

bool sendMessage(int Socket, const Message &Sent) {
  // The size goes in the same call, so that the receiver wakes once.
  std::ostringstream Stream;
  cereal::BinaryOutputArchive Archive(Stream);
  Archive(size_t{0}, Sent);
  std::string Frame = std::move(Stream).str();
  const size_t Size = Frame.size() - sizeof Size;
  std::memcpy(Frame.data(), &Size, sizeof Size);
  return transferAll(send, Socket, Frame.data(), Frame.size(), MSG_NOSIGNAL);
}

std::optional<Message> receiveMessage(int Socket) {
  size_t Size = 0;
  if (!transferAll(recv, Socket, &Size, sizeof Size, 0))
    return std::nullopt;
  std::string Frame(Size, '\0');
  if (!transferAll(recv, Socket, Frame.data(), Size, 0))
    return std::nullopt;
  std::istringstream Stream(std::move(Frame));
  cereal::BinaryInputArchive Archive(Stream);
  Message Received;
  Archive(Received);
  return Received;
}

} // namespace fep
