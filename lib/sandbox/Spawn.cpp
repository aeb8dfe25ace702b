#include "sandbox/Spawn.h"

#include "sandbox/Landlock.h"
#include "sandbox/View.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MathExtras.h"
#include <csignal>
#include <cstring>
#include <deque>
#include <fmt/core.h>
#include <fstream>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace fep {
namespace {

#define FEP_LIBC_SETTINGS                                                      \
  "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.pthread.rseq=0"
constexpr const char *WithPlainHeap = FEP_LIBC_SETTINGS;
constexpr const char *WithFilledHeap =
    FEP_LIBC_SETTINGS ":glibc.malloc.perturb=255";

/// Variables that runs do not get, since they tell only how and where fep was
/// started.
constexpr llvm::StringLiteral Incidental[] = {
    "_",           "FEP_FRESH",     "FEP_NETWORK",  "FEP_PADDING",
    "FEP_SANDBOX", "FEP_SHORTCUTS", "FEP_WRITABLE", "OLDPWD",
    "PWD",         "SHLVL"};

llvm::StringRef nameOf(llvm::StringRef Variable) {
  return Variable.split('=').first;
}

std::vector<const char *> environmentOf(const Launch &How) {
  std::vector<const char *> Variables;
  for (char **Variable = environ; *Variable; ++Variable)
    if (How.IsBuild || isPassedOn(nameOf(*Variable)))
      Variables.push_back(*Variable);
  auto Set = [&](const char *Variable) {
    const llvm::StringRef Name = nameOf(Variable);
    std::erase_if(Variables,
                  [&](const char *Old) { return nameOf(Old) == Name; });
    Variables.push_back(Variable);
  };
  if (!How.IsBuild)
    Set(How.FillsHeap ? WithFilledHeap : WithPlainHeap);
  for (const std::string &Variable : How.Environment)
    Set(Variable.c_str());
  return Variables;
}

/// Has each sanitizer keep the limit on memory, unless the options in \p
/// Variables say otherwise. \p Storage must outlive those.
void addSanitizerLimits(const Limits &Caps,
                        std::vector<const char *> &Variables,
                        std::deque<std::string> &Storage) {
  // Red zones and the quarantine need as much again.
  const uint64_t Megabytes = 2 * Caps.MemoryBytes >> 20;
  for (const llvm::StringRef Name :
       {"ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS"}) {
    std::string &Options = Storage.emplace_back(
        fmt::format("{}=hard_rss_limit_mb={}", Name.str(), Megabytes));
    const auto Own = std::ranges::find(Variables, Name, nameOf);
    if (Own != Variables.end()) {
      Options += ":" + llvm::StringRef(*Own).split('=').second.str();
      Variables.erase(Own);
    }
    Variables.push_back(Options.c_str());
  }
}

/// The first variable of a run's environment. A mutant that reads past its
/// arguments finds this padding, whatever variables the user has. The padding
/// also fills up a page, so that longer paths and variables move the stack only
/// by whole pages.
std::string paddingFor(const Launch &How,
                       llvm::ArrayRef<const char *> Arguments,
                       llvm::ArrayRef<const char *> Variables) {
  constexpr size_t LeastBytes = 512, Page = 4096, StackAlignment = 16;
  size_t Bytes =
      How.Executable.size() +
      llvm::alignTo((Arguments.size() + Variables.size() + 1) * sizeof(char *),
                    StackAlignment);
  for (const char *Text : llvm::concat<const char *const>(Arguments, Variables))
    Bytes += std::strlen(Text) + 1;
  return "FEP_PADDING=" +
         std::string(llvm::alignTo(Bytes + LeastBytes, Page) - Bytes, '.');
}

/// Sets a limit that no process which the caller starts can raise.
void setCap(int Resource, rlim_t Value) {
  rlimit Limit = {};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = Limit.rlim_max = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

/// Sets a limit that a test may raise, as far as it could without fep.
void setSoftLimit(int Resource, rlim_t Value) {
  rlimit Limit = {};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

/// What the child does before its program starts. It shares the parent's memory
/// until then, so it allocates nothing.
struct ChildPlan {
  const Launch &How;
  const char *Directory;
  std::vector<const char *> Arguments;
  std::vector<const char *> Environment;
  std::array<int, 3> Streams;
  Restraints Within;
  int Trap = -1;
  bool IsEntered = false, IsRestrained = false;
  /// The `errno` of a failed start.
  int Problem = 0;

  void setLimits() const {
    if (How.Caps.MemoryBytes && !How.Caps.HasShadowMemory)
      setCap(RLIMIT_DATA, How.Caps.MemoryBytes);
    setCap(RLIMIT_FSIZE, How.Caps.OutputBytes);
    if (!How.IsBuild)
      setSoftLimit(RLIMIT_STACK, stackBytes());
    // Zero would not stop a dump that is piped to a program.
    setSoftLimit(RLIMIT_CORE, 1);
  }

  bool restrain() {
    if (Within.Ruleset >= 0 && !enforceRuleset(Within.Ruleset))
      return false;
    // Descriptors are shared until here, so that the parent gets the trap.
    return Within.Calls.Which == Trapped::None ||
           ((Trap = trapCalls(Within.Calls)) >= 0 &&
            close_range(~0U, ~0U, CLOSE_RANGE_UNSHARE) == 0);
  }

  static void takeTerminal() {
    // After Ctrl-Z, the shell would not know to resume this group.
    sigset_t Suspend;
    sigemptyset(&Suspend);
    sigaddset(&Suspend, SIGTSTP);
    sigprocmask(SIG_BLOCK, &Suspend, nullptr);
    giveTerminal(getpid());
  }

  static int carryOut(void *Self) {
    auto &Plan = *static_cast<ChildPlan *>(Self);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Before the trap, which would hold these calls.
    Plan.setLimits();
    Plan.IsEntered = chdir(Plan.Directory) == 0;
    Plan.IsRestrained = Plan.IsEntered && Plan.restrain();
    if (!Plan.IsRestrained) {
      Plan.Problem = errno;
      _exit(127);
    }
    if (Plan.How.OnTerminal)
      takeTerminal();
    for (int Number = 0; Number <= STDERR_FILENO; ++Number)
      dup2(Plan.Streams[Number], Number);
    closefrom(STDERR_FILENO + 1);
    executeUntrapped(Plan.How.Executable.c_str(), Plan.Arguments.data(),
                     Plan.Environment.data());
    Plan.Problem = errno;
    _exit(127);
  }
};

/// False if there was none to kill.
bool killChildren() {
  if (getpid() == 1)
    return kill(-1, SIGKILL) == 0;
  bool Killed = false;
  std::ifstream Children("/proc/thread-self/children");
  for (pid_t Child = 0; Children >> Child;)
    Killed |= kill(Child, SIGKILL) == 0;
  return Killed;
}

} // namespace

bool isPassedOn(llvm::StringRef Variable) {
  return !llvm::is_contained(Incidental, Variable);
}

uint64_t stackBytes() {
  rlimit Users = {};
  getrlimit(RLIMIT_STACK, &Users);
  return std::max(Users.rlim_cur, rlim_t{32} << 20);
}

void resetInheritedState() {
  for (int Signal = 1; Signal < NSIG; ++Signal)
    std::signal(Signal, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  personality(ADDR_NO_RANDOMIZE);
  // Landlock and seccomp ask for it.
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

void giveTerminal(pid_t Group) {
  // Or else a caller in the background would be stopped.
  const auto Previous = std::signal(SIGTTOU, SIG_IGN);
  tcsetpgrp(STDIN_FILENO, Group);
  std::signal(SIGTTOU, Previous);
}

llvm::Expected<Process> spawn(const Launch &How,
                              llvm::ArrayRef<std::string> Arguments,
                              const std::string &Directory,
                              std::array<int, 3> Streams, Restraints Within) {
  ChildPlan Plan{
      How,   Directory.c_str(), {How.Name.c_str()}, environmentOf(How), Streams,
      Within};
  for (const std::string &Argument : Arguments)
    Plan.Arguments.push_back(Argument.c_str());
  std::deque<std::string> Options;
  if (How.Caps.HasShadowMemory && How.Caps.MemoryBytes)
    addSanitizerLimits(How.Caps, Plan.Environment, Options);
  const std::string Padding = paddingFor(How, Plan.Arguments, Plan.Environment);
  if (!How.IsBuild)
    Plan.Environment.insert(Plan.Environment.begin(), Padding.c_str());
  Plan.Arguments.push_back(nullptr);
  Plan.Environment.push_back(nullptr);

  // fork would copy the page tables of all LLVM, and posix_spawn sets no
  // limits.
  alignas(64) static char Stack[64 << 10];
  int Ended = -1;
  const pid_t Id =
      clone(ChildPlan::carryOut, std::end(Stack),
            CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD |
                (Within.Calls.Which == Trapped::None ? 0 : CLONE_FILES),
            &Plan, &Ended);
  if (Id < 0)
    return systemError("start a process");
  Process Child{Id, Descriptor(Ended), Descriptor(Plan.Trap)};
  if (Plan.Problem == 0)
    return Child;
  waitpid(Id, nullptr, 0);
  errno = Plan.Problem;
  if (Plan.IsEntered && !Plan.IsRestrained)
    return systemError("confine a test");
  return badInput(
      fmt::format("cannot start '{}': {}", How.Executable,
                  llvm::sys::StrError(Plan.Problem)),
      {"check that it is an executable for this machine, on a file "
       "system that allows execution, and that the test's folder exists"});
}

std::vector<pid_t> descendantsOf(pid_t Top) {
  std::vector<pid_t> All = {Top};
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const std::string Threads = fmt::format("/proc/{}/task", All[Next]);
    for (const std::string &Thread : listFolder(Threads)) {
      std::ifstream Children(fmt::format("{}/{}/children", Threads, Thread));
      for (pid_t Child = 0; Children >> Child;)
        All.push_back(Child);
    }
  }
  All.erase(All.begin());
  return All;
}

std::vector<std::string> descriptorsOfDescendants() {
  std::vector<std::string> Entries;
  for (const pid_t Each : descendantsOf(getpid()))
    for (const std::string &Number :
         listFolder(fmt::format("/proc/{}/fd", Each)))
      Entries.push_back(fmt::format("/proc/{}/fd/{}", Each, Number));
  return Entries;
}

void endDescendants() {
  // The children of a child that dies become ours.
  for (pid_t Reaped; (Reaped = waitpid(-1, nullptr, WNOHANG | __WALL)) >= 0;) {
    if (Reaped > 0)
      continue;
    if (!killChildren())
      return;
    waitpid(-1, nullptr, __WALL);
  }
}

} // namespace fep
