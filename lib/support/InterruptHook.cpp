#include "support/InterruptHook.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <pthread.h>
#include <sched.h>
#include <vector>

namespace fep {
namespace {

constexpr int Interruptions[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};

std::vector<std::function<void()> *> Actions;
/// Guards `Actions`. A handler cannot take a mutex.
std::atomic_flag Busy;
std::atomic<bool> MayStopGently, IsStopRequested;

sigset_t interruptions() {
  sigset_t Set;
  sigemptyset(&Set);
  for (const int Signal : Interruptions)
    sigaddset(&Set, Signal);
  return Set;
}

void acquire() {
  while (Busy.test_and_set())
    sched_yield();
}

/// While this object lives, the signal handler cannot run its actions, on this
/// thread or on any other.
class Exclusive {
public:
  Exclusive() {
    const sigset_t Set = interruptions();
    pthread_sigmask(SIG_BLOCK, &Set, &Previous);
    acquire();
  }
  ~Exclusive() {
    Busy.clear();
    pthread_sigmask(SIG_SETMASK, &Previous, nullptr);
  }

private:
  sigset_t Previous;
};

void onInterruption(int Signal) {
  if (Signal == SIGINT && MayStopGently && !IsStopRequested.exchange(true))
    return;
  // The lock is never released, so that no other thread starts or reports
  // anything more.
  acquire();
  for (size_t I = Actions.size(); I > 0; --I)
    (*Actions[I - 1])();
  std::signal(Signal, SIG_DFL);
  sigset_t Set;
  sigemptyset(&Set);
  sigaddset(&Set, Signal);
  pthread_sigmask(SIG_UNBLOCK, &Set, nullptr);
  std::raise(Signal);
  // The first process of a container is immune to its own signals.
  _exit(128 + Signal);
}

void installHandlers() {
  struct sigaction Handler = {};
  Handler.sa_handler = onInterruption;
  Handler.sa_mask = interruptions();
  Handler.sa_flags = SA_RESTART;
  for (const int Signal : Interruptions) {
    struct sigaction Current = {};
    sigaction(Signal, nullptr, &Current);
    // A signal that is ignored, as under nohup, stays ignored.
    if (Current.sa_handler != SIG_IGN)
      sigaction(Signal, &Handler, nullptr);
  }
  pthread_atfork(nullptr, nullptr, [] {
    Actions.clear();
    Busy.clear();
    MayStopGently = false;
  });
}

void installHandlersOnce() {
  static std::once_flag Installed;
  std::call_once(Installed, installHandlers);
}

} // namespace

InterruptHook::InterruptHook(std::function<void()> Action)
    : Action(std::move(Action)) {
  installHandlersOnce();
  const Exclusive Lock;
  Actions.push_back(&this->Action);
}

InterruptHook::~InterruptHook() {
  const Exclusive Lock;
  std::erase(Actions, &Action);
}

DeferredInterrupt::DeferredInterrupt()
    : WasAllowed(MayStopGently.exchange(true)) {
  installHandlersOnce();
}

DeferredInterrupt::~DeferredInterrupt() { MayStopGently = WasAllowed; }

bool isStopRequested() { return IsStopRequested; }

void endIfStopRequested() {
  if (IsStopRequested)
    std::raise(SIGINT);
}

} // namespace fep
