#define _GNU_SOURCE
#include "runtime/fork/filter.h"

#include "runtime/fork/identity.h"
#include "runtime/machine.h"
#include <asm/ioctls.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/mman.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>

// Each rule starts with the call's number loaded, and leaves it loaded if it is
// about another call. What no rule allows passes only as the runtime's own,
// and otherwise goes to identity.c.
#define LOAD(field)                                                            \
  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define JUMP(test, value, yes, no)                                             \
  BPF_JUMP(BPF_JMP | BPF_##test | BPF_K, value, yes, no)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define KILL BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)

#define TRAP BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)

#define ALWAYS(call) JUMP(JEQ, SYS_##call, 0, 1), ALLOW
// Allows the call if `(argument & mask) test value` is `wanted`.
#define GUARDED(call, argument, mask, test, value, wanted)                     \
  JUMP(JEQ, SYS_##call, 0, 5), LOAD(args[argument]),                           \
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask),                               \
      JUMP(test, value, !(wanted), wanted), ALLOW, LOAD(nr)
#define IF_MASKED(call, argument, mask, value)                                 \
  GUARDED(call, argument, mask, JEQ, value, true)
#define IF_EQUAL(call, argument, value) IF_MASKED(call, argument, ~0U, value)
#define IF_OWN_DESCRIPTOR(call, argument)                                      \
  GUARDED(call, argument, ~0U, JGE, FEP_PROGRAM_DESCRIPTORS, false)

static const struct sock_filter rules[] = {
    LOAD(arch), JUMP(JEQ, FEP_AUDIT_ARCH, 1, 0), KILL, LOAD(nr),

    // Files can be opened only to read, so all that can be written is standard
    // output, which a split restores, and standard error, which no one reads.
    IF_OWN_DESCRIPTOR(write, 0), IF_OWN_DESCRIPTOR(read, 0),
    IF_OWN_DESCRIPTOR(lseek, 0), IF_OWN_DESCRIPTOR(close, 0),
    IF_OWN_DESCRIPTOR(writev, 0), IF_OWN_DESCRIPTOR(readv, 0),
    IF_OWN_DESCRIPTOR(pread64, 0), IF_OWN_DESCRIPTOR(getdents64, 0),
    IF_OWN_DESCRIPTOR(dup, 0), IF_OWN_DESCRIPTOR(dup3, 1),

    IF_EQUAL(fcntl, 1, F_GETFL), IF_EQUAL(fcntl, 1, F_GETFD),
    IF_EQUAL(fcntl, 1, F_SETFD), IF_EQUAL(ioctl, 1, TCGETS),
    IF_EQUAL(ioctl, 1, TIOCGWINSZ), IF_EQUAL(newfstatat, 3, AT_EMPTY_PATH),
    ALWAYS(fstat), ALWAYS(getcwd), ALWAYS(fchdir), ALWAYS(fadvise64),
    ALWAYS(umask),

    // Private memory, or a file that cannot be written. The executable, the
    // heap and the stack stay as they are, since nothing can be protected or
    // mapped over.
    IF_MASKED(mmap, 3, MAP_FIXED | MAP_SHARED, 0),
    IF_MASKED(mmap, 3, MAP_FIXED | MAP_ANONYMOUS, 0), ALWAYS(brk),
    ALWAYS(munmap), ALWAYS(mremap), IF_EQUAL(madvise, 2, MADV_DONTNEED),
    IF_EQUAL(futex, 1, FUTEX_WAKE_PRIVATE),

    // A variant that faults is judged without running, so faults must have no
    // handler.
    JUMP(JEQ, SYS_rt_sigaction, 0, 7), LOAD(args[0]), JUMP(JEQ, SIGSEGV, 4, 0),
    JUMP(JEQ, SIGFPE, 3, 0), JUMP(JEQ, FEP_TRAP_SIGNAL, 2, 0),
    JUMP(JEQ, SIGSYS, 1, 0), ALLOW, LOAD(nr), ALWAYS(rt_sigprocmask),
    ALWAYS(rt_sigreturn), ALWAYS(exit_group), ALWAYS(exit),

    ALWAYS(getuid), ALWAYS(geteuid), ALWAYS(getgid), ALWAYS(getegid),
    ALWAYS(getrandom), ALWAYS(sysinfo), ALWAYS(uname), ALWAYS(sched_yield),

    // The kernel's clocks are not the program's, so a sleep must be relative.
    ALWAYS(nanosleep), IF_EQUAL(clock_nanosleep, 1, 0),

#ifdef SYS_dup2
    // An older form of a call above, which newer processors lack.
    IF_OWN_DESCRIPTOR(dup2, 1)
#endif
};

enum { RULE_COUNT = sizeof rules / sizeof *rules };

bool __fep_install_filter(void) {
  const uint64_t own = (uint64_t)__fep_after_syscall;
  const uint32_t pointer = offsetof(struct seccomp_data, instruction_pointer);
  const struct sock_filter last_rule[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, pointer),
      JUMP(JEQ, (uint32_t)own, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, pointer + 4),
      JUMP(JEQ, (uint32_t)(own >> 32), 0, 1),
      ALLOW,
      TRAP};
  enum { COUNT = RULE_COUNT + sizeof last_rule / sizeof *last_rule };
  struct sock_filter all[COUNT];
  for (size_t i = 0; i < COUNT; i++)
    all[i] = i < RULE_COUNT ? rules[i] : last_rule[i - RULE_COUNT];
  const struct sock_fprog program = {COUNT, all};
  __fep_keep_identity();
  return FEP_SYSCALL(prctl, PR_SET_NO_NEW_PRIVS, 1) == 0 &&
         FEP_SYSCALL(seccomp, SECCOMP_SET_MODE_FILTER,
                     SECCOMP_FILTER_FLAG_TSYNC | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                     &program) == 0;
}

_Noreturn void __fep_refuse(void) {
  const uint64_t mask = 1UL << (SIGSYS - 1);
  FEP_SYSCALL(rt_sigaction, SIGSYS, &(struct fep_signal_action){0}, 0,
              sizeof mask);
  FEP_SYSCALL(rt_sigprocmask, SIG_UNBLOCK, &mask, 0, sizeof mask);
  for (;;)
    FEP_SYSCALL(kill, FEP_SYSCALL(getpid), SIGSYS);
}
