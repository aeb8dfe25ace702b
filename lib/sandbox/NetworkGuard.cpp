#include "sandbox/NetworkGuard.h"

#include "sandbox/FakedCalls.h"
#include "sandbox/Spawn.h"
#include "llvm/ADT/STLExtras.h"
#include <arpa/inet.h>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>

namespace fep {
namespace {

constexpr const char *OpenIt =
    "--network opens the network to the tests, and so to their mutants";

/// The C library tries these of its own accord, and does without them.
const PathSet OptionalServices = {"/dev/log",
                                  "/run/nscd",
                                  "/var/run/nscd",
                                  "/run/systemd/journal",
                                  "/run/systemd/resolve",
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

  /// Whether the C library sends its queries there.
  bool isNameServer() const {
    constexpr uint16_t DnsPort = 53;
    if (Port != DnsPort)
      return false;
    std::ifstream Settings("/etc/resolv.conf");
    for (std::string Word, Last; Settings >> Word; Last = Word)
      if (Last == "nameserver" &&
          llvm::StringRef(Word).split('%').first.equals_insensitive(Host))
        return true;
    return Host == "127.0.0.1";
  }
};

/// Whether the call's first argument is a TCP socket.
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

CallAnswer NetworkGuard::check(const HeldCall &Call) {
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
    if (CallAnswer Given =
            reach(Call, reinterpret_cast<uint64_t>(Message.msg_name),
                  Message.msg_namelen);
        Given.Result)
      return Given;
  }
  return {};
}

CallAnswer NetworkGuard::reach(const HeldCall &Call, uint64_t Address,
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

CallAnswer NetworkGuard::reachPort(const HeldCall &Call,
                                   const std::string &Address) {
  const Endpoint To(Address);
  const Hindrance Kept = {
      fmt::format("reaching port {} of {}", To.Port, To.Host), OpenIt};
  const bool IsTcp = isTcp(Call);
  if (To.isLoopback() && !isForeign(fmt::format("{} {}", To.Port, IsTcp),
                                    [&](const KernelTables &In) {
                                      return In.socketsAt(To.Port, IsTcp);
                                    }))
    return {};
  const int Refusal = To.isLoopback() ? -ECONNREFUSED : -ENETUNREACH;
  if (!IsSeeking || To.isNameServer() ||
      (!To.isLoopback() && !Outside.hasRouteTo(Address)))
    return {Refusal};
  if (IsTcp || Call.Number != SYS_connect)
    return {Refusal, Kept};
  // Connecting a datagram socket sends nothing yet. `getaddrinfo` does that to
  // sort its addresses.
  if (divert(Call, decoded<sockaddr>(Address).sa_family, Kept))
    return {0, Hindrance{pretended::Route, OpenIt}};
  return {Refusal};
}

bool NetworkGuard::divert(const HeldCall &Call, int Family,
                          const Hindrance &IfUsed) {
  constexpr size_t MostSinks = 64;
  sockaddr_in Old = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  sockaddr_in6 New = {AF_INET6, 0, 0, in6addr_loopback, 0};
  auto *Address = Family == AF_INET ? reinterpret_cast<sockaddr *>(&Old)
                                    : reinterpret_cast<sockaddr *>(&New);
  socklen_t Size = Family == AF_INET ? sizeof Old : sizeof New;
  Descriptor Sink(socket(Family, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  if (Sinks.size() >= MostSinks || !Sink || bind(*Sink, Address, Size) != 0 ||
      getsockname(*Sink, Address, &Size) != 0)
    return false;
  if (const Descriptor Socket = Call.duplicate(0);
      !Socket || connect(*Socket, Address, Size) != 0)
    return false;
  Sinks.emplace_back(std::move(Sink), IfUsed);
  return true;
}

std::optional<Hindrance> NetworkGuard::checkAtEnd() const {
  for (const auto &[Sink, IfUsed] : Sinks)
    if (char Byte = 0; recv(*Sink, &Byte, 1, MSG_DONTWAIT) >= 0)
      return IfUsed;
  return std::nullopt;
}

CallAnswer NetworkGuard::reachUnixSocket(const HeldCall &Call,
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
    Writes->takeExclusiveLock();
  if (!IsPort || !isTcp(Call))
    return;
  // Or else the last run's connections, in TIME_WAIT, would hold the port.
  const Descriptor Socket = Call.duplicate(0);
  const int On = 1;
  setsockopt(*Socket, SOL_SOCKET, SO_REUSEADDR, &On, sizeof On);
}

} // namespace fep
