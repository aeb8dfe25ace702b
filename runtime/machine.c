#define _GNU_SOURCE
#include "runtime/machine.h"

#include <linux/prctl.h>
#include <sys/ucontext.h>

#if defined(__x86_64__)

// In syscall.S.
void __fep_return_from_signal(void);

void __fep_handle_signal(int signal, void (*handler)(int, siginfo_t *, void *),
                         uint64_t flags, uint64_t mask) {
  // The kernel's SA_RESTORER, which libc's headers lack.
  enum { HAS_RESTORER = 0x04000000 };
  const struct fep_signal_action action = {
      (uint64_t)handler, flags | SA_SIGINFO | HAS_RESTORER,
      (uint64_t)__fep_return_from_signal, mask};
  FEP_SYSCALL(rt_sigaction, signal, &action, 0, sizeof mask);
}

void __fep_read_arguments(const void *context, long arguments[6]) {
  static const uint8_t order[] = {REG_RDI, REG_RSI, REG_RDX,
                                  REG_R10, REG_R8,  REG_R9};
  for (int i = 0; i < 6; i++)
    arguments[i] = ((const ucontext_t *)context)->uc_mcontext.gregs[order[i]];
}

void __fep_set_result(void *context, long result) {
  ((ucontext_t *)context)->uc_mcontext.gregs[REG_RAX] = result;
}

bool __fep_reads_cycles(const siginfo_t *info, const void *context) {
  const uint8_t *code =
      (uint8_t *)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  // Some processors also give SI_KERNEL for a jump to an address that cannot
  // exist, where there is no instruction to read.
  if (info->si_code != SI_KERNEL || (uint64_t)code >> 47)
    return false;
  return code[0] == X86_0F &&
         (code[1] == X86_RDTSC ||
          (code[1] == X86_GROUP_SYSTEM && code[2] == X86_RDTSCP));
}

void __fep_forbid_cycles(void) {
  FEP_SYSCALL(prctl, PR_SET_TSC, PR_TSC_SIGSEGV);
}

#elif defined(__aarch64__)

void __fep_handle_signal(int signal, void (*handler)(int, siginfo_t *, void *),
                         uint64_t flags, uint64_t mask) {
  const struct fep_signal_action action = {(uint64_t)handler,
                                           flags | SA_SIGINFO, 0, mask};
  FEP_SYSCALL(rt_sigaction, signal, &action, 0, sizeof mask);
}

void __fep_read_arguments(const void *context, long arguments[6]) {
  for (int i = 0; i < 6; i++)
    arguments[i] = (long)((const ucontext_t *)context)->uc_mcontext.regs[i];
}

void __fep_set_result(void *context, long result) {
  ((ucontext_t *)context)->uc_mcontext.regs[0] = result;
}

bool __fep_reads_cycles(const siginfo_t *info, const void *context) {
  (void)info;
  (void)context;
  return false;
}

void __fep_forbid_cycles(void) {}

#endif
