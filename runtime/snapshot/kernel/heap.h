// The system calls that give the program memory. Results are the kernel's.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_HEAP_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_HEAP_H

#include "runtime/snapshot/kernel/kernel.h"

// `used` is what the program has of writable memory.
void __fep_start_heap(uint64_t used);

long __fep_set_break(uint64_t end);
long __fep_map_memory(uint64_t size, int protection, int flags);
long __fep_unmap(uint64_t address, uint64_t size);
long __fep_remap(uint64_t address, uint64_t size, uint64_t new_size, int flags);

#endif
