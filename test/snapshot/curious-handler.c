// The model does not tell a handler why its signal came. A handler that asks has
// not crashed: its run goes to a slower engine.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OLLN --format json \
// RUN:   | jq -e '[.mutants, .killed, .fallbacks.signal_handler] == [1, 0, 1]'

#include <signal.h>
#include <unistd.h>

int yes = 1, no;

static void leave(int signal, siginfo_t *why, void *context) {
  _exit(why->si_signo != signal);
}
static const struct sigaction curious = {.sa_sigaction = leave, .sa_flags = SA_SIGINFO};

int main(void) {
  if (yes && no)
    sigaction(SIGSEGV, &curious, 0), *(volatile int *)8 = 1;
}
