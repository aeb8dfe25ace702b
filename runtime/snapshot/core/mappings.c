#include "runtime/snapshot/core/mappings.h"

#include "runtime/snapshot/core/own_memory.h"
#include <fcntl.h>
#include <linux/mman.h>

// Moves `*text` past the number, and past the character that ends it.
static uint64_t read_hexadecimal(const char **text) {
  uint64_t number = 0;
  for (char c; (c = *(*text)++) != '-' && c != ' ';)
    number = 16 * number + (c <= '9' ? c - '0' : c - 'a' + 10);
  return number;
}

static bool ends_with(const char *end, const char *suffix, size_t size) {
  while (size && *--end == suffix[size - 1])
    size--;
  return size == 0;
}

void __fep_list_mappings(void (*visit)(const struct fep_mapping *)) {
  enum { ROOM = 1 << 20 };
  char *text = __fep_allocate(ROOM);
  const long file = FEP_SYSCALL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
  long size = 0, count;
  while ((count = FEP_SYSCALL(read, file, text + size, ROOM - size)) > 0)
    size += count;
  FEP_SYSCALL(close, file);
  if (count < 0 || size == ROOM)
    fep_doubt(FEP_UNSUPPORTED);

  // Each line starts as `400000-401000 r-xp`.
  for (const char *at = text; *at; at++) {
    const uint64_t start = read_hexadecimal(&at);
    const uint64_t end = read_hexadecimal(&at);
    struct fep_mapping mapping = {.range = {start, end - start},
                                  .protection = (at[0] == 'r') * PROT_READ |
                                                (at[1] == 'w') * PROT_WRITE |
                                                (at[2] == 'x') * PROT_EXEC,
                                  .is_shared = at[3] == 's'};
    while (*at != '\n')
      at++;
    static const char stack[] = "  [stack]";
    mapping.is_stack = ends_with(at, stack, sizeof stack - 1);
    visit(&mapping);
  }
}
