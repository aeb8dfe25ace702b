// The system calls that give the program memory.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_HEAP_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_HEAP_H

#include "runtime/snapshot/kernel/kernel.h"

// `used` is the size of the writable memory that the program already has.
void __fep_start_heap(uint64_t used);

// These stand for `brk`, `mmap`, `munmap` and `mremap`.
long __fep_set_break(uint64_t end);
long __fep_map_memory(uint64_t size, int protection, int flags);
long __fep_unmap(uint64_t address, uint64_t size);
long __fep_remap(uint64_t address, uint64_t size, uint64_t new_size, int flags);
// For the calls that only tell the kernel how to keep memory, such as `msync`.
long __fep_advise_memory(uint64_t address, uint64_t size);

#endif
