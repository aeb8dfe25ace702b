// The only instructions by which the runtime itself calls the kernel. The
// engines tell these calls from the program's by their addresses. machine.h
// declares the labels.

#include "runtime/assembly.inc"
#include <asm/unistd.h>

#if defined(__x86_64__)

// The call's number is the seventh argument, so that all the others but the
// fourth are already in the registers that the kernel reads.
FUNCTION __fep_syscall
  .cfi_startproc
  mov 8(%rsp), %rax
  mov %rcx, %r10
  syscall
LABEL __fep_after_syscall
  ret
  .cfi_endproc
END __fep_syscall

// The runtime's signal handlers return here.
LABEL __fep_return_from_signal
  mov $__NR_rt_sigreturn, %eax
  syscall
  ud2
LABEL __fep_end_of_syscalls

#elif defined(__aarch64__)

FUNCTION __fep_syscall
  .cfi_startproc
  mov x8, x6
  svc #0
LABEL __fep_after_syscall
  ret
  .cfi_endproc
END __fep_syscall

#endif
