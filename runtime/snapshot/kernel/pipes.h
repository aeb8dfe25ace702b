// Pipes: those that a run makes, and those that the process has inherited. Of
// an inherited one, the model reads a copy and writes only a digest.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_PIPES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_PIPES_H

#include "runtime/snapshot/kernel/kernel.h"

long __fep_make_pipe(uint64_t ends, int flags);
long __fep_read_pipe(const struct fep_opening *opening, uint64_t buffer,
                     uint64_t size);
long __fep_write_pipe(const struct fep_opening *opening, const char *bytes,
                      uint64_t size);

// Waits until a real pipe has no writer, and copies its bytes without taking
// them out. Returns false if they are too many, or the writer stays.
bool __fep_peek_pipe(int descriptor, struct fep_range *contents);

#endif
