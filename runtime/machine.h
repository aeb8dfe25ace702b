// All that depends on the processor, apart from the snapshot engine, which only
// x86-64 has.
//
// The runtime makes its own system calls: the program may define `read` or
// `fork` itself, and `errno` is the program's.

#ifndef FEP_RUNTIME_MACHINE_H
#define FEP_RUNTIME_MACHINE_H

#include "contract/architecture.h"
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/syscall.h>

// A kernel for AArch64 may have larger pages. Each of those is a multiple of
// FEP_PAGE_SIZE.
enum { FEP_PAGE_SIZE = 4096, FEP_HUGE_PAGE_SIZE = 2 << 20 };

// In syscall.S. Returns -errno on failure.
long __fep_syscall(long a, long b, long c, long d, long e, long f, long number);

// The address that a seccomp filter sees for the runtime's calls.
extern const char __fep_after_syscall[];

#define FEP_SYSCALL_(name, a, b, c, d, e, f, ...)                              \
  __fep_syscall((long)(a), (long)(b), (long)(c), (long)(d), (long)(e),         \
                (long)(f), SYS_##name)
#define FEP_SYSCALL(...) FEP_SYSCALL_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

// A signal's action, in the form that `rt_sigaction` takes.
struct fep_signal_action {
  uint64_t handler, flags, restorer, mask;
};

// `mask` has the signals that wait while `handler` runs.
void __fep_handle_signal(int signal, void (*handler)(int, siginfo_t *, void *),
                         uint64_t flags, uint64_t mask);

// These take the context that a signal's handler is given. The first two are
// for the system call that raised SIGSYS.
void __fep_read_arguments(const void *context, long arguments[6]);
void __fep_set_result(void *context, long result);
// Whether the instruction that raised SIGSEGV reads the cycle counter.
bool __fep_reads_cycles(const siginfo_t *info, const void *context);

// Makes the cycle counter fault, where the processor can. It would show the
// time that a run has waited for others.
void __fep_forbid_cycles(void);

// A copy of a few bytes. `fep_copy` takes long to start.
static inline void fep_copy_few(char *to, const char *from, uint64_t size) {
  if (size >= 16) {
    for (uint64_t i = 0; i + 16 < size; i += 16)
      __builtin_memcpy_inline(to + i, from + i, 16);
    __builtin_memcpy_inline(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    __builtin_memcpy_inline(to, from, 8);
    __builtin_memcpy_inline(to + size - 8, from + size - 8, 8);
  } else {
    while (size--)
      *to++ = *from++;
  }
}

static inline bool fep_same_bytes(const char *a, const char *b, uint64_t size) {
  typedef uint64_t block
      __attribute__((vector_size(64), aligned(1), may_alias));
  block differences = {0};
  uint64_t i = 0;
  for (; i + sizeof(block) <= size; i += sizeof(block))
    differences |= *(const block *)(a + i) ^ *(const block *)(b + i);
  while (i < size && a[i] == b[i])
    i++;
  return i == size && !__builtin_reduce_or(differences);
}

static inline uint64_t fep_page_end(uint64_t address) {
  return (address + FEP_PAGE_SIZE - 1) & -(uint64_t)FEP_PAGE_SIZE;
}

#if defined(__x86_64__)

#include "runtime/x86_encodings.h"

#define FEP_VDSO_PREFIX "__vdso_"

enum {
  FEP_TRAP_SIGNAL = SIGILL, // Of `__builtin_trap`.
  FEP_DIVISION_FAULTS = true,
  FEP_JUMP_SIZE = 12,
  // Among the floating-point flags.
  FEP_INVALID = 1,
  FEP_DIVIDED_BY_ZERO = 4,
  FEP_OVERFLOW = 8,
  FEP_UNDERFLOW = 16,
  FEP_INEXACT = 32,
};

// All the runtime's own system calls lie between `__fep_syscall` and this.
extern const char __fep_end_of_syscalls[];

static inline void fep_copy(void *to, const void *from, uint64_t size) {
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size)::"memory");
}

// Overwrites FEP_JUMP_SIZE bytes at `code` with a jump to `target`.
static inline void fep_write_jump(char *code, uint64_t target) {
  const uint8_t load[] = {X86_REX_W, X86_MOV_IMMEDIATE + (int)X86_RAX};
  const uint8_t jump[] = {X86_GROUP_INDIRECT,
                          x86_registers(X86_JMP_INDIRECT, X86_RAX)};
  fep_copy(code, load, sizeof load);
  fep_copy(code + sizeof load, &target, sizeof target);
  fep_copy(code + sizeof load + sizeof target, jump, sizeof jump);
}

static inline void fep_zero(void *to, uint64_t size) {
  __asm__ volatile("rep stosb" : "+D"(to), "+c"(size) : "a"(0) : "memory");
}

// The floating-point exception flags, which the evaluation of a variant must
// leave as it found them.
static inline uint32_t fep_float_status(void) {
  return __builtin_ia32_stmxcsr();
}

static inline void fep_restore_float_status(uint32_t status) {
  if (fep_float_status() != status)
    __builtin_ia32_ldmxcsr(status);
}

// The flags whose exceptions raise SIGFPE.
static inline uint8_t fep_float_traps(uint32_t status) {
  return ~status >> 7 & 0x3f;
}

// `status` with its flags cleared and its traps turned off.
static inline uint32_t fep_quiet_float_status(uint32_t status) {
  return (status & ~0x3fU) | 0x3f << 7;
}

static inline void fep_divide_by_zero(void) {
  __asm__ volatile("div %%ecx" ::"c"(0) : "eax", "edx", "cc");
}

#elif defined(__aarch64__)

#define FEP_VDSO_PREFIX "__kernel_"

enum {
  FEP_TRAP_SIGNAL = SIGTRAP,
  FEP_DIVISION_FAULTS = false,
  FEP_JUMP_SIZE = 16,
  FEP_INVALID = 1,
  FEP_DIVIDED_BY_ZERO = 2,
  FEP_OVERFLOW = 4,
  FEP_UNDERFLOW = 8,
  FEP_INEXACT = 16,
};

static inline void fep_copy(void *to, const void *from, uint64_t size) {
  fep_copy_few((char *)to, (const char *)from, size);
}

// Linux brings the instruction cache up to date when a page becomes executable.
static inline void fep_write_jump(char *code, uint64_t target) {
  const uint32_t instructions[] = {
      0x58000050, // ldr x16, . + 8
      0xd61f0200, // br x16
  };
  fep_copy(code, instructions, sizeof instructions);
  fep_copy(code + sizeof instructions, &target, sizeof target);
}

static inline uint32_t fep_float_status(void) {
  return (uint32_t)__builtin_arm_rsr64("fpsr");
}

static inline void fep_restore_float_status(uint32_t status) {
  if (fep_float_status() != status)
    __builtin_arm_wsr64("fpsr", status);
}

// Few of these processors can trap.
static inline uint8_t fep_float_traps(uint32_t status) {
  (void)status;
  return 0;
}

static inline uint32_t fep_quiet_float_status(uint32_t status) {
  return status & ~0x1fU;
}

// Division does not fault on AArch64, so no effect calls for this.
static inline void fep_divide_by_zero(void) { __builtin_trap(); }

#else
#error "fep supports x86-64 and AArch64 only"
#endif

#endif
