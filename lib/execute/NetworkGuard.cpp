#include "execute/NetworkGuard.h"

#include "execute/Spawn.h"
#include "llvm/ADT/STLExtras.h"
#include <arpa/inet.h>
#include <filesystem>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>

namespace fep {
namespace {

constexpr const char *OpenIt =
    "--network opens the network to the tests, and so to their mutants";

/// The C library tries these of its own accord, and does without them.
const PathSet OptionalServices = {"/dev/log", "/run/nscd", "/var/run/nscd",
                                  "/run/systemd/journal",
                                  "/run/systemd/userdb"};

template <typename Address> Address decoded(const std::string &Bytes) {
  Address Value = {};
  std::memcpy(&Value, Bytes.data(), std::min(Bytes.size(), sizeof Value));
  return Value;
}

std::string addressAt(const HeldCall &Call, uint64_t Address, size_t Size) {
  return Call.bytesAt(Address, std::min(Size, sizeof(sockaddr_storage)));
}

/// An address of IPv4 or IPv6.
struct Endpoint {
  std::string Host;
  uint16_t Port;

  explicit Endpoint(const std::string &Bytes) {
    const auto Old = decoded<sockaddr_in>(Bytes);
    const auto New = decoded<sockaddr_in6>(Bytes);
    char Text[INET6_ADDRSTRLEN] = {};
    if (Old.sin_family == AF_INET)
      inet_ntop(AF_INET, &Old.sin_addr, Text, sizeof Text);
    else
      inet_ntop(AF_INET6, &New.sin6_addr, Text, sizeof Text);
    Host = Text;
    Port = ntohs(Old.sin_port);
  }

  bool isLoopback() const {
    llvm::StringRef Plain = Host;
    Plain.consume_front("::ffff:");
    return Plain.starts_with("127.") ||
           llvm::is_contained({"0.0.0.0", "::", "::1"}, Plain);
  }
};

/// Of the socket that is the first argument.
bool isTcp(const HeldCall &Call) {
  char Protocol[32] = {};
  getxattr(Call.descriptorPath(0).c_str(), "system.sockprotoname", Protocol,
           sizeof Protocol - 1);
  return llvm::StringRef(Protocol).contains("TCP");
}

bool holdsAny(const std::set<std::string> &Inodes) {
  return llvm::any_of(descriptorsOfDescendants(), [&](const std::string &File) {
    struct stat Status = {};
    return stat(File.c_str(), &Status) == 0 && S_ISSOCK(Status.st_mode) &&
           Inodes.contains(std::to_string(Status.st_ino));
  });
}

} // namespace

Answer NetworkGuard::check(const HeldCall &Call) {
  if (Setup.With.OpensNetwork)
    return {};
  const auto &Arguments = Call.Arguments;
  if (Call.Number == SYS_bind && Writes)
    prepareToBind(Call);
  if (Call.Number == SYS_connect)
    return reach(Call, Arguments[1], Call.integer(2));
  if (Call.Number == SYS_sendto)
    return reach(Call, Arguments[4], Call.integer(5));
  const int Messages = Call.Number == SYS_sendmmsg
                           ? std::min(Call.integer(2), UIO_MAXIOV)
                           : Call.Number == SYS_sendmsg;
  for (int I = 0; I < Messages; ++I) {
    const auto Message =
        Call.valueAt<msghdr>(Arguments[1] + I * sizeof(mmsghdr));
    if (Answer Given = reach(Call, reinterpret_cast<uint64_t>(Message.msg_name),
                             Message.msg_namelen);
        Given.Result)
      return Given;
  }
  return {};
}

Answer NetworkGuard::reach(const HeldCall &Call, uint64_t Address,
                           size_t Size) {
  errno = 0;
  const std::string Bytes = Address ? addressAt(Call, Address, Size) : "";
  if (Writes && errno == EPERM)
    return {
        -EACCES,
        Hindrance{"connecting once it has closed its memory to fep", OpenIt}};
  switch (decoded<sockaddr>(Bytes).sa_family) {
  case AF_UNSPEC:
  case AF_NETLINK:
    return {};
  case AF_INET:
  case AF_INET6:
    return reachPort(Call, Bytes);
  case AF_UNIX:
    return reachUnixSocket(Call,
                           llvm::StringRef(Bytes).substr(sizeof(sa_family_t)));
  default:
    return {-ENETUNREACH, Hindrance{"using a network other than IP", OpenIt}};
  }
}

Answer NetworkGuard::reachPort(const HeldCall &Call,
                               const std::string &Address) {
  const Endpoint To(Address);
  const Hindrance Kept = {
      fmt::format("reaching port {} of {}", To.Port, To.Host), OpenIt};
  if (!To.isLoopback())
    return {-ENETUNREACH, Kept};
  const bool IsTcp = isTcp(Call);
  const bool IsForeign = isForeign(
      fmt::format("{} {}", To.Port, IsTcp),
      [&](const KernelTables &In) { return In.socketsAt(To.Port, IsTcp); });
  return IsForeign ? Answer{-ECONNREFUSED, Kept} : Answer();
}

Answer NetworkGuard::reachUnixSocket(const HeldCall &Call,
                                     llvm::StringRef Name) {
  if (Name.starts_with(llvm::StringRef("\0", 1))) {
    if (!isForeign(Name.str(), [&](const KernelTables &In) {
          return In.socketsNamed(Name.drop_front());
        }))
      return {};
    return {-ECONNREFUSED,
            Hindrance{"reaching the abstract socket " +
                          quotedPath(Name.drop_front().rtrim('\0')),
                      OpenIt}};
  }
  const std::string Spelled = Name.split('\0').first.str();
  const std::string Path = resolveFor(Call, Spelled);
  std::error_code Missing;
  if (!std::filesystem::is_socket(Path, Missing) ||
      Setup.With.Granted.contains(Path) ||
      (Writes ? Writes->owns(Path) : !Files.wasThereBefore(Path)))
    return {};
  if (isWithinAny(Spelled, OptionalServices))
    return {-ECONNREFUSED};
  return {-ECONNREFUSED,
          Hindrance{"reaching the socket " + quotedPath(Path),
                    "name it in FEP_WRITABLE or give --network, which lets "
                    "mutants reach it too"}};
}

bool NetworkGuard::isForeign(const std::string &Name, Lookup Find) {
  if (Own.contains(Name))
    return false;
  const std::set<std::string> Sockets = Find(Outside);
  if (Sockets.empty())
    return false;
  if (Writes ? !holdsAny(Sockets) : Find(KernelTables()).empty())
    return true;
  Own.insert(Name);
  return false;
}

void NetworkGuard::prepareToBind(const HeldCall &Call) {
  const std::string Bytes = addressAt(Call, Call.Arguments[1], Call.integer(2));
  const auto Local = decoded<sockaddr_un>(Bytes);
  const bool IsPort =
      (Local.sun_family == AF_INET || Local.sun_family == AF_INET6) &&
      Endpoint(Bytes).Port != 0;
  if (IsPort || (Local.sun_family == AF_UNIX && Local.sun_path[0] == '\0'))
    Writes->takeTurn();
  if (!IsPort || !isTcp(Call))
    return;
  // Or else the last run's connections, in TIME_WAIT, would hold the port.
  const Descriptor Caller(
      static_cast<int>(syscall(SYS_pidfd_open, Call.Caller, 0)));
  const Descriptor Socket(
      static_cast<int>(syscall(SYS_pidfd_getfd, *Caller, Call.integer(0), 0)));
  const int On = 1;
  setsockopt(*Socket, SOL_SOCKET, SO_REUSEADDR, &On, sizeof On);
}

} // namespace fep
