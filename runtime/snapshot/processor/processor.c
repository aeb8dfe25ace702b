#define _GNU_SOURCE
#include "runtime/snapshot/processor/processor.h"

#include <stddef.h>
#include <sys/mman.h>
#include <sys/ucontext.h>

#define TEXT_(value) #value
#define TEXT(value) TEXT_(value)

// No register that is left to the program may point into the engine.
__asm__(
    ".pushsection .text\n"
    ".macro FUNCTION name\n"
    "  .globl \\name\n"
    "  .hidden \\name\n"
    "  .type \\name, @function\n"
    "  .p2align 4\n"
    "  \\name:\n"
    ".endm\n"
    ".macro TO_ENGINE frame\n"
    "  .irp r, rbx, rbp, r12, r13, r14, r15; push %\\r; .endr\n"
    "  mov %rsp, %\\frame\n"
    "  mov %rsp, %rbx\n"
    "  movabs $" TEXT(
        FEP_ENGINE_BASE) ", %rsp\n"
                         ".endm\n"
                         ".macro TO_PROGRAM\n"
                         "  mov %rbx, %rsp\n"
                         "  .irp r, r15, r14, r13, r12, rbp, rbx; pop %\\r; "
                         ".endr\n"
                         "  .irp r, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                         "    xor %\\r, %\\r\n"
                         "  .endr\n"
                         "  mov %eax, %eax\n"
                         "  ret\n"
                         ".endm\n"

                         "FUNCTION __fep_enter_visit\n"
                         "  TO_ENGINE rcx\n"
                         "  call __fep_on_visit\n"
                         "  TO_PROGRAM\n"
                         "FUNCTION __fep_enter_refuel\n"
                         "  TO_ENGINE rdi\n"
                         "  call __fep_on_refuel\n"
                         "  TO_PROGRAM\n"
                         "FUNCTION __fep_enter_leave\n"
                         "  TO_ENGINE rdx\n"
                         "  call __fep_on_leave\n"
                         "  TO_PROGRAM\n"
                         "FUNCTION __fep_enter\n"
                         "  TO_ENGINE rax\n"
                         "  xchg %rdi, %rsi\n"
                         "  call *%rsi\n"
                         "  TO_PROGRAM\n"
                         "FUNCTION __fep_resume\n"
                         "  fldenv (%rdx)\n"
                         "  ldmxcsr 28(%rdx)\n"
                         "  mov %rdi, %rbx\n"
                         "  mov %esi, %eax\n"
                         "  TO_PROGRAM\n"

                         // As the instruction does, it changes only rax, rcx
                         // and r11, and goes back to the address in rcx.
                         "FUNCTION __fep_enter_system_call\n"
                         "  mov %rsp, %r11\n"
                         "  movabs $" TEXT(
                             FEP_ENGINE_BASE) ", %rsp\n"
                                              "  .irp r, r11, rcx, r9, r8, "
                                              "r10, rdx, rsi, rdi; push %\\r; "
                                              ".endr\n"
                                              "  mov %rax, %rdi\n"
                                              "  mov %rsp, %rsi\n"
                                              "  sub $256, %rsp\n"
                                              "  .irp n, "
                                              "0,1,2,3,4,5,6,7,8,9,10,11,12,13,"
                                              "14,15\n"
                                              "    movaps %xmm\\n, "
                                              "16*\\n(%rsp)\n"
                                              "  .endr\n"
                                              "  cld\n"
                                              "  call __fep_on_system_call\n"
                                              "  .irp n, "
                                              "0,1,2,3,4,5,6,7,8,9,10,11,12,13,"
                                              "14,15\n"
                                              "    movaps 16*\\n(%rsp), "
                                              "%xmm\\n\n"
                                              "  .endr\n"
                                              "  add $256, %rsp\n"
                                              "  .irp r, rdi, rsi, rdx, r10, "
                                              "r8, r9, rcx, r11; pop %\\r; "
                                              ".endr\n"
                                              "  mov %r11, %rsp\n"
                                              "  jmp *%rcx\n"
                                              ".popsection\n");

_Static_assert(offsetof(struct fep_float_state, sse) == 28, "as __fep_resume");

__attribute__((visibility("hidden"))) void __fep_enter_system_call(void);

typedef long long block __attribute__((vector_size(32), may_alias));

enum { STRIPE = 8, LINE = 2 };

#define WIDE __attribute__((target("avx2")))

WIDE static bool is_same(const block *a, const block *b, size_t count) {
  block difference = {0};
  for (size_t i = 0; i < count; i++)
    difference |= a[i] ^ b[i];
  return __builtin_ia32_ptestz256(difference, difference);
}

// Most of a page that was written is still the same, and reading is cheaper.
WIDE bool __fep_restore_page(void *page, const void *copy) {
  block *to = page;
  const block *from = copy;
  bool differs = false;
  for (size_t i = 0; i < FEP_PAGE_SIZE / sizeof *to; i += STRIPE) {
    if (is_same(to + i, from + i, STRIPE))
      continue;
    for (size_t j = i; j < i + STRIPE; j++)
      to[j] = from[j];
    differs = true;
  }
  return differs;
}

WIDE uint64_t __fep_compare_page(const void *page, const void *copy) {
  const block *a = page, *b = copy;
  uint64_t lines = 0;
  for (size_t i = 0; i < FEP_PAGE_SIZE / sizeof *a; i += STRIPE)
    if (!is_same(a + i, b + i, STRIPE))
      for (size_t j = i; j < i + STRIPE; j += LINE)
        lines |= (uint64_t)!is_same(a + j, b + j, LINE) << j / LINE;
  return lines;
}

uint64_t __fep_stack_pointer(const void *context) {
  return ((const ucontext_t *)context)->uc_mcontext.gregs[REG_RSP];
}

static bool is_prefix(uint8_t byte) {
  return (byte & 0xf0) == 0x40 || (byte & 0xe7) == 0x26 ||
         (byte & 0xfc) == 0x64 || byte == 0xf0 || (byte & 0xfe) == 0xf2;
}

// Gathers, scatters, and the loads and stores of tiles.
static bool is_scattered(uint8_t map, uint8_t opcode) {
  return map == 2 && ((opcode & 0xfc) == 0x90 || (opcode & 0xfc) == 0xa0 ||
                      (opcode & 0xfe) == 0x4a);
}

bool __fep_is_narrow_access(const void *context, uint64_t address) {
  // `push` and `call` may have a second operand there.
  if (__fep_stack_pointer(context) - address + FEP_PAGE_SIZE + FEP_LINE_SIZE <
      2 * (FEP_PAGE_SIZE + FEP_LINE_SIZE))
    return false;
  const uint8_t *code =
      (uint8_t *)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  while (is_prefix(*code))
    code++;
  switch (*code) {
  case 0xa4 ... 0xa7: // movs, cmps
  case 0xaa ... 0xaf: // stos, lods, scas
  case 0xd5:          // APX's prefix
    return false;
  case 0xdd: // frstor, fnsave
    return (code[1] & 0x28) != 0x20;
  case 0x0f: // The kin of xsave, and of movdir64b
    return code[1] != 0xae && code[1] != 0xc7 &&
           (code[1] != 0x38 || code[2] != 0xf8);
  case 0xc4:
    return !is_scattered(code[1] & 0x1f, code[3]);
  case 0x62:
    return (code[1] & 7) != 4 && !is_scattered(code[1] & 7, code[4]);
  default:
    return true;
  }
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

static uint8_t *put(uint8_t *to, uint64_t value, size_t size) {
  fep_copy(to, &value, size);
  return to + size;
}

static uint8_t *put_jump(uint8_t *at, const uint8_t *target) {
  return put(put(at, 0xe9, 1), target - (at + 5), 4);
}

// The length of `cmp $-4096` with rax or eax, which follows libc's calls; or 0.
static size_t check_at(const uint8_t *code) {
  const size_t prefix = code[0] == 0x48;
  const uint8_t check[] = {0x3d, 0x00, 0xf0, 0xff, 0xff};
  for (size_t i = 0; i < sizeof check; i++)
    if (code[prefix + i] != check[i])
      return 0;
  return prefix + sizeof check;
}

static bool protect(const uint8_t *code, size_t size, int protection) {
  const uint64_t start = (uint64_t)code & -(uint64_t)FEP_PAGE_SIZE;
  return FEP_SYSCALL(mprotect, start, (uint64_t)code + size - start,
                     protection) == 0;
}

// A jump takes the place of the call and the check. Its distance is chosen so
// that the byte where the check began is `int3`, should anything jump there.
bool __fep_patch_call(void *context, unsigned serial) {
  enum { CALL = 2, JUMP = 5, STUB = 40, FAR = 0x70000000 };
  greg_t *place = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  uint8_t *next = (uint8_t *)*place;
  uint8_t *call = next - CALL;
  const size_t check = check_at(next);
  const long distance = (uint64_t)call < FAR ? FAR : -FAR;
  uint8_t *stub = call + JUMP + distance + ((long)serial << 16) + 0xcc00;
  const long page = (long)stub & -FEP_PAGE_SIZE;
  if (!check ||
      FEP_SYSCALL(mmap, page, 2 * FEP_PAGE_SIZE, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
                  0) != page)
    return false;
  uint8_t *at = put(stub, 0x0000000d0d8d48, 7); // lea 13(%rip), %rcx
  at = put(put(at, 0xbb49, 2), (uint64_t)__fep_enter_system_call, 8); // r11
  at = put(at, 0xe3ff41, 3); // jmp *%r11
  fep_copy(at, next, check);
  put_jump(at + check, next + check);
  if (!protect(stub, STUB, PROT_READ | PROT_EXEC) ||
      !protect(call, JUMP, PROT_READ | PROT_WRITE | PROT_EXEC))
    return false;
  put_jump(call, stub);
  protect(call, JUMP, PROT_READ | PROT_EXEC);
  *place = (greg_t)call;
  return true;
}
