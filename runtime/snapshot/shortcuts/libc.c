#include "runtime/snapshot/shortcuts/libc.h"

#include "runtime/snapshot/core/memory.h"
#include <elf.h>

// In a static program, these relocations hold the addresses of the string
// functions that glibc has picked for the processor.
extern const Elf64_Rela __rela_iplt_start[] OF_LIBC, __rela_iplt_end[] OF_LIBC;

bool __fep_is_string_function_of_libc(const void *function) {
  const struct fep_range code = __fep_region_around((uint64_t)_IO_printf);
  if (!fep_holds(code, (uint64_t)__fep_is_string_function_of_libc))
    return fep_holds(code, (uint64_t)function);
  for (const Elf64_Rela *each = __rela_iplt_start; each < __rela_iplt_end;
       each++)
    if (*(const void **)each->r_offset == function)
      return true;
  return false;
}
