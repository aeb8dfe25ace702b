// What `fep` and the runtime must both know of the processor.

#ifndef FEP_CONTRACT_ARCHITECTURE_H
#define FEP_CONTRACT_ARCHITECTURE_H

#include <linux/audit.h>
#include <stdbool.h>

#if defined(__x86_64__)

#define FEP_PROCESSOR "x86_64"
// How a seccomp filter knows this processor's system calls.
enum { FEP_AUDIT_ARCH = AUDIT_ARCH_X86_64 };

static inline bool fep_can_snapshot(void) {
  return __builtin_cpu_supports("avx2");
}

#elif defined(__aarch64__)

#define FEP_PROCESSOR "aarch64"
enum { FEP_AUDIT_ARCH = AUDIT_ARCH_AARCH64 };

static inline bool fep_can_snapshot(void) { return false; }

#endif

#endif
