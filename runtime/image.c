#include "runtime/image.h"

#include <elf.h>

const uint64_t *__fep_auxiliary_entry(const uint64_t *vector, uint64_t type) {
  for (const uint64_t *pair = vector; *pair; pair += 2)
    if (pair[0] == type)
      return &pair[1];
  return NULL;
}

uint64_t __fep_auxiliary_value(const struct fep_state *state, uint64_t type) {
  const uint64_t *value = __fep_auxiliary_entry(state->auxiliary_vector, type);
  return value ? *value : 0;
}

bool __fep_segment(const struct fep_state *state, size_t index,
                   struct fep_segment *segment) {
  const Elf64_Phdr *headers =
      (Elf64_Phdr *)__fep_auxiliary_value(state, AT_PHDR);
  if (index >= __fep_auxiliary_value(state, AT_PHNUM))
    return false;
  // With no PT_PHDR, which would come first, the headers are in the first page
  // of the first segment.
  const uint64_t mask = headers->p_type == PT_PHDR ? ~0UL : ~4095UL;
  const uint64_t bias = ((uint64_t)headers & mask) - headers->p_vaddr;
  const Elf64_Phdr *header = &headers[index];
  *segment = (struct fep_segment){{bias + header->p_vaddr, header->p_memsz},
                                  header->p_type,
                                  header->p_flags};
  return true;
}

void __fep_fix_random_bytes(const uint64_t *auxiliary_vector) {
  const uint64_t *bytes = __fep_auxiliary_entry(auxiliary_vector, AT_RANDOM);
  if (bytes)
    __builtin_memcpy_inline((char *)*bytes, "fep's fixed seed", 16);
}
