#define _GNU_SOURCE
#include "runtime/snapshot/search/inputs.h"

#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/files.h"
#include "runtime/snapshot/kernel/heap.h"
#include <sys/stat.h>
#include <unistd.h>

// It lies in the program's memory, which reads it with no call of the engine.
__attribute__((section(".data"))) static char **due_arguments;

__attribute__((visibility("default"))) char **
take_arguments(void) __asm__(FEP_SEARCH_ARGUMENTS);

// A program may call its own `main`, with arguments of its own.
char **take_arguments(void) {
  char **arguments = due_arguments;
  if (arguments)
    due_arguments = NULL;
  return arguments;
}

static const struct fep_part *part_after(const struct fep_part *part) {
  return (const void *)((const char *)part + fep_part_length(part->size));
}

static const char *bytes_of(const struct fep_part *part) {
  return (const char *)(part + 1);
}

const struct fep_part *__fep_input_after(const struct fep_part *first) {
  while (first->role != FEP_END_OF_INPUT)
    first = part_after(first);
  return part_after(first);
}

// Returns the file's descriptor.
static unsigned make_file(const char *path, int flags,
                          const struct fep_part *contents) {
  const long file = __fep_open_at(AT_FDCWD, (uint64_t)path, O_RDWR | flags,
                                  S_IRUSR | S_IWUSR);
  fep_require(file >= 0);
  const uint64_t start = 0;
  __fep_write(file, (uint64_t)bytes_of(contents), contents->size, &start);
  return file;
}

static void present_files(const struct fep_part *part) {
  for (const char *path = NULL; part->role != FEP_END_OF_INPUT;
       part = part_after(part))
    if (part->role == FEP_ARGUMENT) {
      path = bytes_of(part);
    } else if (part->role == FEP_FILE_CONTENTS) {
      __fep_close(make_file(path, O_CREAT | O_TRUNC, part));
    } else {
      const unsigned file = make_file(".", O_TMPFILE, part);
      __fep_duplicate_to(file, STDIN_FILENO, 0);
      __fep_close(file);
    }
}

// Lays them out as Linux does: their number, their addresses, and their texts.
static void present_arguments(const struct fep_part *first) {
  uint64_t count = 0, text_size = 0;
  for (const struct fep_part *part = first; part->role != FEP_END_OF_INPUT;
       part = part_after(part))
    if (part->role == FEP_ARGUMENT) {
      count++;
      text_size += part->size + 1;
    }
  const long room =
      __fep_map_memory((count + 2) * sizeof(char *) + text_size,
                       PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
  fep_require(room > 0);
  *(uint64_t *)room = count;
  char **next = due_arguments = (char **)room + 1;
  char *text = (char *)(next + count + 1);
  for (const struct fep_part *part = first; part->role != FEP_END_OF_INPUT;
       part = part_after(part))
    if (part->role == FEP_ARGUMENT) {
      fep_copy(text, bytes_of(part), part->size);
      *next++ = text;
      text += part->size + 1;
    }
}

void __fep_present_input(const struct fep_part *first) {
  present_files(first);
  present_arguments(first);
}
