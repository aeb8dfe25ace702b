// Files that the program maps, and the libraries that `dlopen` does.
//
// A map that can be written lies in the program's arena. Any other is a real
// map, which is made once and never undone. Each run that asks for the same map
// gets that one, and the next one if it is using that already.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_FILE_MAPS_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_FILE_MAPS_H

#include "runtime/snapshot/kernel/kernel.h"

// Takes the arguments of an `mmap` that has a file or a fixed address.
long __fep_map_file_for_program(const uint64_t *arguments);

// Returns false if `address` is in no real map of a file.
bool __fep_unmap_file(uint64_t address, uint64_t size);

// Stands for `mprotect`. Only the dynamic loader's calls are modelled, and the
// memory that they protect stays as it was.
long __fep_protect(uint64_t address, uint64_t size, int protection);

#endif
