// A static program is linked with `--wrap=__libc_start_main`. So the random
// bytes can be fixed before libc makes its guard words of them.

#include "runtime/image.h"
#include "runtime/text.h"

int real_start(void *main, int count, char **arguments, void *init, void *fini,
               void *loader_fini,
               void *stack_end) __asm__("__real___libc_start_main");
int start(void *main, int count, char **arguments, void *init, void *fini,
          void *loader_fini,
          void *stack_end) __asm__("__wrap___libc_start_main");

int start(void *main, int count, char **arguments, void *init, void *fini,
          void *loader_fini, void *stack_end) {
  char **environment = arguments + count + 1;
  if (fep_value_of(environment, FEP_FOLDER_VARIABLE "="))
    __fep_fix_random_bytes(fep_auxiliary_vector(environment));
  return real_start(main, count, arguments, init, fini, loader_fini, stack_end);
}
