#include "sandbox/KernelTables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>

namespace fep {

KernelTables::KernelTables()
    : OfIpv4(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)),
      OfIpv6(socket(AF_INET6, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  for (const llvm::StringRef Path :
       {"/proc/net/tcp", "/proc/net/tcp6", "/proc/net/udp", "/proc/net/udp6",
        "/proc/net/unix", "/proc/sysvipc/shm", "/proc/sysvipc/msg",
        "/proc/sysvipc/sem"})
    Files[Path.rsplit('/').second] =
        Descriptor(open(Path.str().c_str(), O_RDONLY | O_CLOEXEC));
}

std::vector<std::vector<std::string>>
KernelTables::rowsOf(llvm::StringRef Table) const {
  const int File = *Files.at(Table);
  std::string Text;
  char Buffer[1 << 14];
  lseek(File, 0, SEEK_SET);
  for (ssize_t Size; (Size = read(File, Buffer, sizeof Buffer)) > 0;)
    Text.append(Buffer, Size);
  std::vector<std::vector<std::string>> Rows;
  for (const llvm::StringRef Line :
       llvm::split(llvm::StringRef(Text).split('\n').second, '\n')) {
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(Line, Words);
    if (!Words.empty())
      Rows.emplace_back(Words.begin(), Words.end());
  }
  return Rows;
}

std::set<std::string> KernelTables::socketsAt(uint16_t Port, bool IsTcp) const {
  constexpr size_t Address = 1, State = 3, Inode = 9;
  constexpr const char *Listening = "0A";
  const std::string Ending = fmt::format(":{:04X}", Port);
  std::set<std::string> Found;
  for (const char *Table : {IsTcp ? "tcp" : "udp", IsTcp ? "tcp6" : "udp6"})
    for (const std::vector<std::string> &Row : rowsOf(Table))
      if (Row.size() > Inode && Row[Address].ends_with(Ending) &&
          (!IsTcp || Row[State] == Listening))
        Found.insert(Row[Inode]);
  return Found;
}

std::set<std::string> KernelTables::socketsNamed(llvm::StringRef Name) const {
  constexpr size_t Inode = 6, Path = 7;
  std::string Shown = "@" + Name.str();
  std::ranges::replace(Shown, '\0', '@');
  std::set<std::string> Found;
  for (const std::vector<std::string> &Row : rowsOf("unix"))
    if (Row.size() > Path &&
        llvm::join(llvm::drop_begin(Row, Path), " ") == Shown)
      Found.insert(Row[Inode]);
  return Found;
}

bool KernelTables::hasObject(llvm::StringRef Kind, int Key) const {
  return llvm::any_of(rowsOf(Kind), [&](const std::vector<std::string> &Row) {
    return Row.front() == std::to_string(Key);
  });
}

bool KernelTables::hasRouteTo(const std::string &Address) const {
  sockaddr_storage To = {};
  Address.copy(reinterpret_cast<char *>(&To), sizeof To);
  const Descriptor &Socket = To.ss_family == AF_INET ? OfIpv4 : OfIpv6;
  // To connect a datagram socket only looks up the route.
  const bool IsFound =
      connect(*Socket, reinterpret_cast<sockaddr *>(&To), sizeof To) == 0 ||
      !llvm::is_contained({ENETUNREACH, EHOSTUNREACH, EADDRNOTAVAIL, EBADF},
                          errno);
  // Disconnect, or the socket would keep this route's source address.
  const sockaddr Nowhere = {AF_UNSPEC, {}};
  std::ignore = connect(*Socket, &Nowhere, sizeof Nowhere);
  return IsFound;
}

} // namespace fep
