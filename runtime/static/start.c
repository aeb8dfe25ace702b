// A static program is linked with `--wrap=__libc_start_main`. That lets the
// runtime take off the stack whatever differs from run to run, since a mutant's
// overrun could read it. This must happen before libc makes guard words of
// those bytes, or keeps a pointer to them.

#include "runtime/image.h"
#include "runtime/text.h"

#include "runtime/float_flags.h"
#include <elf.h>
#include <sys/mman.h>

int real_start(void *main, int count, char **arguments, void *init, void *fini,
               void *loader_fini,
               void *stack_end) __asm__("__real___libc_start_main");
int start(void *main, int count, char **arguments, void *init, void *fini,
          void *loader_fini,
          void *stack_end) __asm__("__wrap___libc_start_main");

// The linker takes these from libm only for code that calls them.
#define DECLARE(reader) __attribute__((weak)) void(reader)(void);
FEP_FLAG_READERS(DECLARE)
#define IS_LINKED(reader) (reader) ||

// Moves a text off the stack, because it has the random name of a scratch
// folder.
static void move_away(char **text) {
  size_t length = 0;
  while ((*text)[length])
    length++;
  char *copy = __fep_map(-1, length + 1, PROT_READ | PROT_WRITE);
  if (!copy)
    return;
  fep_append(copy, *text);
  fep_blank(*text);
  *text = copy;
}

static void steady_stack(char **environment) {
  const uint64_t *vector = fep_auxiliary_vector(environment);
  __fep_fix_random_bytes(vector);
  char **program = (char **)__fep_auxiliary_entry(vector, AT_EXECFN);
  if (program)
    move_away(program);
  for (; *environment; environment++)
    if (fep_after(*environment, FEP_FOLDER_VARIABLE "="))
      move_away(environment);
}

int start(void *main, int count, char **arguments, void *init, void *fini,
          void *loader_fini, void *stack_end) {
  char **environment = arguments + count + 1;
  if (fep_value_of(environment, FEP_FOLDER_VARIABLE "="))
    steady_stack(environment);
  if (FEP_FLAG_READERS(IS_LINKED) false)
    __fep_note_flag_reader();
  return real_start(main, count, arguments, init, fini, loader_fini, stack_end);
}
