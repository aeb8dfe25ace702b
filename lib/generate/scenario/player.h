// Plays takes inside a test program. fep appends contract/take.h and this text
// to a file of tests, and then a function for each of the file's scenarios. A
// program that gets no take on its standard input runs its tests as ever.
//
// The names of the system's functions are given as labels, since the file may
// have declared those functions in any way, or have macros for them.

#ifndef FEP_CONTRACT_TAKE_H
#include "contract/take.h"
#endif

struct fep_heap_figures {
  unsigned long unused[4], mapped, more_unused[2], allocated, rest[2];
};

long fep_pread(int, void *, unsigned long, long) __asm__("pread");
long fep_write(int, const void *, unsigned long) __asm__("write");
int fep_dup(int) __asm__("dup");
int fep_dup2(int, int) __asm__("dup2");
void fep_exit(int) __asm__("_exit");
int fep_at_exit(void (*)(void *), void *, void *) __asm__("__cxa_atexit");
struct fep_heap_figures fep_mallinfo(void) __asm__("mallinfo2");
__attribute__((weak)) void *
fep_poison_in(const volatile void *,
              unsigned long) __asm__("__asan_region_is_poisoned");

enum { FEP_LONGEST_STRING = 400, FEP_ROOM = 1 << 16 };

static const struct fep_take *fep_take;
static char *fep_steps;
static const struct fep_take_item **fep_values;
static char *fep_output;
static unsigned fep_output_size;
static int fep_output_file;

static void fep_flush(void) {
  if (fep_write(fep_output_file, fep_output, fep_output_size) < 0)
    __builtin_trap();
  fep_output_size = 0;
}

static void fep_see(unsigned id, const void *bytes, unsigned size) {
  struct fep_take_item head = {id, size};
  if (fep_output_size + sizeof head + size > FEP_ROOM)
    fep_flush();
  __builtin_memcpy(fep_output + fep_output_size, &head, sizeof head);
  __builtin_memcpy(fep_output + fep_output_size + sizeof head, bytes, size);
  fep_output_size += sizeof head + size;
  if (fep_take->flags & FEP_WRITES_AT_ONCE)
    fep_flush();
}

// Only a build with AddressSanitizer can tell of a pointer that dangles.
static int fep_can_read(const volatile void *place, unsigned long size) {
  return place && !(fep_poison_in && fep_poison_in(place, size));
}

static void fep_see_integer(unsigned id, long value) {
  fep_see(id, &value, sizeof value);
}

static void fep_see_real(unsigned id, double value) {
  fep_see(id, &value, sizeof value);
}

static void fep_see_pointer(unsigned id, const volatile void *pointer) {
  if (!pointer || fep_can_read(pointer, 1))
    fep_see_integer(id, pointer != 0);
}

static void fep_see_string(unsigned id, const char *text, unsigned long room) {
  unsigned length = 0;
  if (!text) {
    fep_see(id, "", 0);
    return;
  }
  if (room == 0 || room > FEP_LONGEST_STRING)
    room = FEP_LONGEST_STRING;
  while (length < room && fep_can_read(text + length, 1) && text[length])
    length++;
  if (length < room && fep_can_read(text + length, 1))
    fep_see(id, text, length + 1);
}

static int fep_looks(void) { return !(fep_take->flags & FEP_SEEKS_LEAKS); }
static int fep_guesses(void) { return fep_take->flags & FEP_GUESSES; }

static long fep_integer(unsigned literal) {
  long value;
  __builtin_memcpy(&value, fep_values[literal] + 1, sizeof value);
  return value;
}

static double fep_real(unsigned literal) {
  double value;
  __builtin_memcpy(&value, fep_values[literal] + 1, sizeof value);
  return value;
}

static unsigned long fep_size(unsigned literal) {
  return fep_values[literal]->size + 1;
}

// A block of its own lets AddressSanitizer see a read past the string's end.
static char *fep_string(unsigned literal) {
  char *text = (char *)(fep_values[literal] + 1);
  return fep_poison_in
             ? (char *)__builtin_memcpy(__builtin_malloc(fep_size(literal)),
                                        text, fep_size(literal))
             : text;
}

static unsigned long fep_heap_in_use(void) {
  const struct fep_heap_figures now = fep_mallinfo();
  return now.allocated + now.mapped;
}

static int fep_leaks(void (*scenario)(void)) {
  const unsigned long before = fep_heap_in_use();
  scenario();
  return fep_heap_in_use() > before;
}

static void fep_trap(void *unused) {
  (void)unused;
  __builtin_trap();
}

// Returns unless the take is of one of `scenarios`, which start at the number
// `first`. Each has fewer than `most` steps, and fewer literals.
static void fep_play(void (*const *scenarios)(void), unsigned first,
                     unsigned count, unsigned most) {
  static unsigned input[FEP_ROOM / sizeof(unsigned)];
  static char output[FEP_ROOM];
  const unsigned *next = input + sizeof *fep_take / sizeof *input;
  unsigned i;
  fep_take = (const struct fep_take *)input;
  if (fep_pread(0, input, sizeof input, 0) < (long)sizeof *fep_take ||
      fep_take->magic != FEP_TAKE_MAGIC || fep_take->scenario - first >= count)
    return;
  fep_steps = (char *)__builtin_memset(__builtin_alloca(most), 0, most);
  fep_values = (const struct fep_take_item **)__builtin_memset(
      __builtin_alloca(most * sizeof(void *)), 0, most * sizeof(void *));
  for (i = 0; i < fep_take->step_count; i++)
    fep_steps[*next++] = 1;
  for (i = 0; i < fep_take->value_count; i++) {
    const struct fep_take_item *value = (const struct fep_take_item *)next;
    fep_values[value->id] = value;
    next += (sizeof *value + value->size) / sizeof *next + 1;
  }
  // No assertion could check what the library prints.
  fep_output = output;
  fep_output_file = fep_dup(1);
  fep_dup2(2, 1);
  // A helper's assertion may end the program.
  fep_at_exit(fep_trap, 0, 0);
  // What only the first run keeps is a cache.
  if (fep_looks())
    scenarios[fep_take->scenario - first]();
  else if (fep_leaks(scenarios[fep_take->scenario - first]) &&
           fep_leaks(scenarios[fep_take->scenario - first]))
    __builtin_trap();
  fep_see(FEP_END_OF_TAKE, "", 0);
  fep_flush();
  fep_exit(0);
}
