#include "runtime/snapshot/shortcuts/calls.h"

#include "runtime/snapshot/core/engine.h"

struct calls {
  unsigned patches;
};

FEP_STATE(FEP_CALLS_AREA, struct calls);

bool __fep_calls_on_system_call(void *context) {
  if (!fep_may_take(FEP_PATCH_CALLS) ||
      !__fep_patch_call(context, self->patches))
    return false;
  self->patches++;
  fep_count_shortcut(FEP_PATCH_CALLS);
  return true;
}
