#include "runtime/frameworks/cxx_frameworks.h"

#include "runtime/image.h"
#include "runtime/machine.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

bool __fep_locate(const struct fep_executable *program, const char *name,
                  struct fep_range *place) {
  const Elf64_Sym *symbol = __fep_find_symbol(&program->symbols, name);
  if (symbol)
    *place =
        (struct fep_range){program->bias + symbol->st_value, symbol->st_size};
  return symbol;
}

static int protection_of(const struct fep_state *state, uint64_t page) {
  int protection = PROT_READ;
  struct fep_segment segment;
  for (size_t i = 0; __fep_segment(state, i, &segment); i++) {
    const uint64_t end = segment.range.start + segment.range.size;
    if (page + FEP_PAGE_SIZE <= segment.range.start || page >= end)
      continue;
    if (segment.type == PT_GNU_RELRO && page + FEP_PAGE_SIZE <= end)
      return PROT_READ;
    if (segment.type == PT_LOAD)
      protection |= (segment.flags & PF_W ? PROT_WRITE : 0) |
                    (segment.flags & PF_X ? PROT_EXEC : 0);
  }
  return protection;
}

void __fep_replace_virtual(struct fep_range table, struct fep_range old,
                           uint64_t own) {
  uint64_t *const first = (uint64_t *)table.start;
  for (uint64_t *entry = first; entry < first + table.size / sizeof *entry;
       entry++) {
    const uint64_t page = (uint64_t)entry & -(uint64_t)FEP_PAGE_SIZE;
    if (*entry != old.start ||
        FEP_SYSCALL(mprotect, page, FEP_PAGE_SIZE, PROT_READ | PROT_WRITE) != 0)
      continue;
    *entry = own;
    FEP_SYSCALL(mprotect, page, FEP_PAGE_SIZE,
                protection_of(__fep_state, page));
  }
}

static enum fep_case_kind listen_in(const struct fep_state *state,
                                    const Elf64_Ehdr *file) {
  const struct fep_executable program = {
      __fep_symbols_of(file, SHT_SYMTAB),
      __fep_auxiliary_value(state, AT_ENTRY) - file->e_entry};
  if (__fep_listen_to_googletest(&program))
    return FEP_OF_GOOGLETEST;
  __fep_listen_to_cpputest(&program);
  return FEP_ANNOUNCED;
}

enum fep_case_kind
__fep_listen_to_cxx_frameworks(const struct fep_state *state) {
  enum fep_case_kind kind = FEP_ANNOUNCED;
  const int descriptor =
      (int)FEP_SYSCALL(openat, AT_FDCWD, "/proc/self/exe", O_RDONLY);
  if (descriptor < 0)
    return kind;
  const uint64_t size = FEP_SYSCALL(lseek, descriptor, 0, SEEK_END);
  const Elf64_Ehdr *file = __fep_map(descriptor, size, PROT_READ);
  FEP_SYSCALL(close, descriptor);
  if (!file)
    return kind;
  if (file->e_shoff + file->e_shnum * sizeof(Elf64_Shdr) <= size)
    kind = listen_in(state, file);
  FEP_SYSCALL(munmap, file, size);
  return kind;
}
