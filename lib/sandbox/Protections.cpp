#include "sandbox/Protections.h"

#include "sandbox/CallTrap.h"
#include "sandbox/Landlock.h"
#include "sandbox/Spawn.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>
#include <sys/personality.h>

namespace fep {

namespace fs = std::filesystem;

llvm::Expected<Protections> requestedProtections() {
  const llvm::StringRef Mode = getenv("FEP_SANDBOX");
  if (!Mode.empty() && Mode != "copy" && Mode != "best")
    return badInput(fmt::format("FEP_SANDBOX is '{}'", Mode.str()),
                    {"set it to 'copy' or 'best', or leave it unset"});
  static const bool CanTrap = canTrapCalls();
  Protections With = {.Landlock = landlockVersion(),
                      .CanTrap = CanTrap,
                      .IsChosen = !Mode.empty(),
                      .OpensNetwork = !valueOf("FEP_NETWORK").empty()};
  if (Mode == "copy")
    With.doWithoutNamespaces();
  for (const llvm::StringRef Path : llvm::split(getenv("FEP_WRITABLE"), ':')) {
    if (Path.empty())
      continue;
    const std::string Real = realPath(Path.str());
    if (Real.empty() || Real == "/" || fs::is_regular_file(Real))
      return badInput(
          fmt::format("FEP_WRITABLE cannot open '{}' to the tests", Path.str()),
          {"list folders below /, devices and sockets that exist, with ':' "
           "between"});
    With.Granted.insert(Real);
  }
  return With;
}

std::string sandboxSettings() {
  return fmt::format("{} {} {} {}", valueOf("FEP_SANDBOX") == "copy",
                     valueOf("FEP_NETWORK").empty(), stackBytes(),
                     valueOf("FEP_WRITABLE"));
}

std::vector<std::string> gapsOf(const Protections &With) {
  std::vector<std::string> Gaps;
  const auto Add = [&](bool Applies, const char *Sentence) {
    if (Applies)
      Gaps.emplace_back(Sentence);
  };
  Add(With.Namespaces && !With.CanTrap,
      "fep cannot tell whether the sandbox hinders a test, for want of seccomp "
      "notification (Linux 5.19)");
  if (With.Namespaces)
    return Gaps;
  Add(!With.trapsWrites() && !With.Landlock,
      "a mutant can write any file that you can; stopping that needs Landlock "
      "or "
      "seccomp notification (Linux 5.19)");
  Add(!With.trapsWrites() && !With.OpensNetwork,
      "a mutant can reach the network and other programs' IPC; stopping that "
      "needs seccomp notification");
  Add(!With.trapsWrites() && With.Landlock,
      "a mutant can change any file's permissions, tests cannot write to /tmp, "
      "and no refused write is reported, for want of seccomp notification");
  Add(!With.trapsWrites() && With.Landlock == 2,
      "a mutant can truncate any file; stopping that needs the Landlock of "
      "Linux 6.2");
  Add(With.Landlock < LandlockWithSignals,
      "a mutant can signal your other processes; stopping that needs the "
      "Landlock of "
      "Linux 6.12");
  return Gaps;
}

static bool canFixAddresses() {
  const int Previous = personality(ADDR_NO_RANDOMIZE);
  return Previous >= 0 && personality(Previous) >= 0;
}

void warnOfGaps(const Protections &With, const std::string &Refusal) {
  static bool Warned = false;
  if (With.IsChosen || std::exchange(Warned, true))
    return;
  std::vector<std::string> Notes = gapsOf(With);
  if (With.Namespaces && Notes.empty())
    return;
  if (!With.Namespaces)
    Notes.insert(Notes.begin(), "tests run in copies of the work folder, with "
                                "no cap on the total size of their files");
  if (!canFixAddresses())
    Notes.emplace_back("addresses are random, so the verdicts of mutants with "
                       "undefined behaviour can vary");
  Notes.emplace_back("set FEP_SANDBOX=best to accept this without a warning");
  warn(With.Namespaces ? "part of the sandbox is off"
                       : "the full sandbox is off: " + Refusal,
       Notes);
}

std::set<std::string> temporaryFolders() {
  std::set<std::string> Folders = {realPath("/tmp"), realPath("/dev/shm")};
  Folders.erase("");
  return Folders;
}

} // namespace fep
