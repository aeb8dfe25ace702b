// Takes the snapshot engine's place on the processors that lack it, and sends
// every test on to the fork engine.

#include "runtime/machine.h"
#include "runtime/session.h"
#include <fcntl.h>

static void decline(struct fep_state *state) {
  static const struct fep_report report = {
      .original = {.kind = FEP_UNSURE, .value = FEP_UNSUPPORTED}};
  const int log = __fep_open(state, FEP_LOG_FILE, "", O_WRONLY | O_APPEND);
  if (!state->is_forecasting)
    FEP_SYSCALL(write, log, &report, sizeof report);
  FEP_SYSCALL(exit_group, 0);
}

const struct fep_engine __fep_snapshot_engine = {.start = decline};
