#include "runtime/snapshot/shortcuts/calls.h"

#include "runtime/snapshot/core/engine.h"

struct calls {
  unsigned patches;
};

FEP_STATE(FEP_CALLS_AREA, struct calls);

bool __fep_calls_on_system_call(void *context) {
  // In a search, the original runs as often as any group does.
  const bool may_patch = fep_core->is_searching
                             ? fep_core->shortcuts & FEP_PATCH_CALLS
                             : fep_may_take(FEP_PATCH_CALLS);
  if (!may_patch || !__fep_patch_call(context, self->patches))
    return false;
  self->patches++;
  fep_count_shortcut(FEP_PATCH_CALLS);
  return true;
}
