#define _GNU_SOURCE
#include "runtime/snapshot/processor/processor.h"

#include "runtime/snapshot/processor/decoder.h"
#include "runtime/snapshot/processor/pages.h"
#include "runtime/x86_encodings.h"
#include <sys/mman.h>
#include <sys/ucontext.h>

uint64_t __fep_stack_pointer(const void *context) {
  return ((const ucontext_t *)context)->uc_mcontext.gregs[REG_RSP];
}

bool __fep_is_narrow_access(const void *context, uint64_t address) {
  // Near the stack pointer, `push` and `call` may have a second operand in the
  // same page.
  if (__fep_stack_pointer(context) - address + FEP_PAGE_SIZE + FEP_LINE_SIZE <
      2 * (FEP_PAGE_SIZE + FEP_LINE_SIZE))
    return false;
  return __fep_is_narrow_instruction(
      (uint8_t *)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP]);
}

void __fep_trace(void *context, bool is_on) {
  enum { TRAP_FLAG = 0x100 };
  greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
  *flags = is_on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

void __fep_redirect_call(void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  registers[REG_RCX] = registers[REG_RIP];
  registers[REG_RIP] = (greg_t)__fep_enter_system_call;
}

enum { SYSCALL_SIZE = 2, JUMP_SIZE = 5, MAX_TRAMPOLINE_SIZE = 40 };

// Each of these returns the end of what it wrote.
static uint8_t *put(uint8_t *to, const void *bytes, size_t size) {
  fep_copy(to, bytes, size);
  return to + size;
}

#define PUT(to, ...)                                                           \
  put(to, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static uint8_t *put_jump(uint8_t *to, const uint8_t *target) {
  const int32_t distance = (int32_t)(target - (to + JUMP_SIZE));
  return put(PUT(to, X86_JMP), &distance, sizeof distance);
}

// A trampoline does the work of the instructions that a patch has replaced:
//
//       lea back(%rip), %rcx
//       movabs $__fep_enter_system_call, %r11
//       jmp *%r11
// back: cmp $-4096, %rax
//       jmp after the check
static void write_trampoline(uint8_t *at, const uint8_t *check, size_t length) {
  const uint64_t entry = (uint64_t)__fep_enter_system_call;
  uint8_t *displacement =
      PUT(at, X86_REX_W, X86_LEA, x86_modrm(X86_AT_REGISTER, X86_RCX, X86_RIP));
  uint8_t *after_lea = displacement + sizeof(int32_t);
  at = PUT(after_lea, X86_REX_W | X86_REX_B, X86_MOV_IMMEDIATE + X86_R11);
  at = put(at, &entry, sizeof entry);
  uint8_t *back = PUT(at, X86_REX_B, X86_GROUP_INDIRECT,
                      x86_registers(X86_JMP_INDIRECT, X86_R11));
  const int32_t distance = (int32_t)(back - after_lea);
  put(displacement, &distance, sizeof distance);
  put_jump(put(back, check, length), check + length);
}

static bool protect(const uint8_t *code, size_t size, int protection) {
  const uint64_t start = (uint64_t)code & -(uint64_t)FEP_PAGE_SIZE;
  return FEP_SYSCALL(mprotect, start, (uint64_t)code + size - start,
                     protection) == 0;
}

// A jump to a trampoline overwrites the system call and the start of its error
// check. Other code might jump to that check. So the trampoline is placed where
// the second byte of the distance, which lands on the check's first, is `int3`.
bool __fep_patch_call(void *context, unsigned serial) {
  enum { FAR = 0x70000000 };
  greg_t *place = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  uint8_t *check = (uint8_t *)*place;
  uint8_t *call = check - SYSCALL_SIZE;
  const size_t length = __fep_error_check_length(check);
  const long distance = ((uint64_t)call < FAR ? FAR : -FAR) +
                        ((long)serial << 16) + (X86_INT3 << 8);
  uint8_t *trampoline = call + JUMP_SIZE + distance;
  const long page = (long)trampoline & -FEP_PAGE_SIZE;
  if (!length ||
      FEP_SYSCALL(mmap, page, 2 * FEP_PAGE_SIZE, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
                  0) != page)
    return false;
  write_trampoline(trampoline, check, length);
  if (!protect(trampoline, MAX_TRAMPOLINE_SIZE, PROT_READ | PROT_EXEC) ||
      !protect(call, JUMP_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC))
    return false;
  put_jump(call, trampoline);
  protect(call, JUMP_SIZE, PROT_READ | PROT_EXEC);
  *place = (greg_t)call;
  return true;
}
