#include "runtime/float_flags.h"

#include "runtime/text.h"
#include <link.h>

// The dynamic loader's list of files, which it keeps for debuggers.
extern struct r_debug _r_debug __attribute__((weak, visibility("default")));

__attribute__((section(".data"))) static bool has_reader;
// A file is searched once, and not again for each of its units.
__attribute__((section(".data"))) static uint64_t searched_files;

void __fep_note_flag_reader(void) { has_reader = true; }

static bool is_reader(const char *name) {
#define IS_NAMED(reader) fep_is_same_text(name, #reader) ||
  return FEP_FLAG_READERS(IS_NAMED) false;
}

static const void *table_of(const struct link_map *file, int64_t tag) {
  for (const Elf64_Dyn *entry = file->l_ld; entry && entry->d_tag; entry++)
    if (entry->d_tag == tag) {
      // The loader relocates these only where it can write them.
      const uint64_t address = entry->d_un.d_ptr;
      return (void *)(address + (address < file->l_addr ? file->l_addr : 0));
    }
  return NULL;
}

static bool imports_reader(const struct link_map *file) {
  const uint32_t *hashes = table_of(file, DT_GNU_HASH);
  if (!hashes)
    hashes = table_of(file, DT_HASH);
  const Elf64_Sym *symbols = table_of(file, DT_SYMTAB);
  const char *names = table_of(file, DT_STRTAB);
  // The second word of either table counts symbols that include the imports.
  for (uint32_t i = 1; hashes && i < hashes[1]; i++)
    if (symbols[i].st_shndx == SHN_UNDEF &&
        is_reader(names + symbols[i].st_name))
      return true;
  return false;
}

bool __fep_can_read_float_flags(void) {
  const struct link_map *first = &_r_debug ? _r_debug.r_map : NULL;
  uint64_t files = 0;
  for (const struct link_map *file = first; file; file = file->l_next)
    files = 31 * files + (uint64_t)file->l_ld;
  if (files != searched_files)
    for (const struct link_map *file = first; file; file = file->l_next)
      has_reader = has_reader || imports_reader(file);
  searched_files = files;
  return has_reader;
}
