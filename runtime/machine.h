// All that depends on the processor.
//
// The runtime makes its own system calls: the program may define `read` or
// `fork` itself, and `errno` is the program's.

#ifndef FEP_RUNTIME_MACHINE_H
#define FEP_RUNTIME_MACHINE_H

#include <linux/audit.h>
#include <stdint.h>
#include <sys/syscall.h>

#ifndef __x86_64__
#error "fep's runtime supports x86-64 only"
#endif

enum {
  FEP_AUDIT_ARCH = AUDIT_ARCH_X86_64,
  FEP_PAGE_SIZE = 4096,
  FEP_HUGE_PAGE_SIZE = 2 << 20,
};

// Returns -errno on failure.
long __fep_syscall(long a, long b, long c, long d, long e, long f, long number);

// The address that a seccomp filter sees for the runtime's calls.
extern const char __fep_after_syscall[];

#define FEP_SYSCALL_(name, a, b, c, d, e, f, ...)                              \
  __fep_syscall((long)(a), (long)(b), (long)(c), (long)(d), (long)(e),         \
                (long)(f), SYS_##name)
#define FEP_SYSCALL(...) FEP_SYSCALL_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

// The floating-point exception flags, which speculation must leave alone.
static inline uint32_t fep_float_status(void) {
  return __builtin_ia32_stmxcsr();
}

static inline void fep_restore_float_status(uint32_t status) {
  if (fep_float_status() != status)
    __builtin_ia32_ldmxcsr(status);
}

static inline void fep_divide_by_zero(void) {
  __asm__ volatile("xor %%ecx, %%ecx; div %%ecx" ::: "eax", "ecx", "edx", "cc");
}

#endif
