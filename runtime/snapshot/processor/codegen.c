#define _GNU_SOURCE
#include "runtime/snapshot/processor/codegen.h"

#include <sys/mman.h>
#include <sys/ucontext.h>

// The code keeps the values' address in rbx, and the operands' in rbp.
enum { RAX, RCX, XMM0 = 0 };

enum {
  LONGEST_PART = 48,
  LONGEST_CODE = (FEP_MAX_EMITTED + 4) * LONGEST_PART,
  // Code is slow to overwrite while the processor still has it, so each follows
  // the last.
  ROOM = LONGEST_CODE + (64 << 10),
};

struct codegen {
  uint64_t *values;
  uint8_t *aside, *faulted, *leave; // Shared by all, and at the start.
  uint8_t *first, *next;
};

FEP_STATE(FEP_CODEGEN_AREA, struct codegen);

#define PUT(bytes)                                                             \
  (__builtin_memcpy_inline(self->next, bytes, sizeof(bytes) - 1),              \
   self->next += sizeof(bytes) - 1)

static void put_number(uint64_t number, size_t size) {
  __builtin_memcpy_inline(self->next, &number, sizeof number);
  self->next += size;
}

// The rest of an instruction whose operands are a register and a value.
static void with(uint8_t reg, struct fep_place value) {
  put_number(0x83 | reg << 3 | (uint64_t)value.index * 8 << 8, 5);
}

static void put_target(const uint8_t *target) {
  put_number(target - (self->next + 4), 4);
}

static void load(uint8_t reg, struct fep_place from) {
  PUT("\x48\x8b"), with(reg, from); // mov
}

static void load_real(struct fep_place from) {
  PUT("\xf2\x0f\x10"), with(XMM0, from); // movsd
}

static void keep_real(struct fep_place to) {
  PUT("\xf2\x0f\x11"), with(XMM0, to); // movsd
}

// The instruction that extends an integer of `type` into rax. `source` is its
// last byte.
static void extend(uint8_t type, uint8_t source) {
  static const uint32_t opcodes[] = {
      [FEP_BOOL] = 0xb60f48, [FEP_I8] = 0xbe0f48,  [FEP_U8] = 0xb60f48,
      [FEP_I16] = 0xbf0f48,  [FEP_U16] = 0xb70f48, [FEP_I32] = 0x6348,
      [FEP_U32] = 0x8b40};
  put_number(type <= FEP_U32 ? opcodes[type] : 0x8b48, type < FEP_I32 ? 3 : 2);
  put_number(source, 1);
}

enum { FROM_MEMORY = 0x00, FROM_RAX = 0xc0 };

static void keep_as_is(struct fep_place to) {
  PUT("\x48\x89"), with(RAX, to); // mov
}

static void keep(struct fep_place to) {
  if (to.type <= FEP_U32)
    extend(to.type, FROM_RAX);
  keep_as_is(to);
}

bool __fep_start_codegen(uint64_t *values) {
  self->values = values;
  self->next = __fep_allocate(ROOM);
  if (FEP_SYSCALL(mprotect, self->next, ROOM,
                  PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return false;
  self->aside = self->next;
  PUT("\xb8"), put_number(FEP_STEPPED_ASIDE, 4); // mov eax
  self->leave = self->next;
  PUT("\x59\x5d\x5b\xc3"); // pop rcx, rbp, rbx; ret
  self->faulted = self->next;
  PUT("\xb8"), put_number(FEP_FAULTED, 4);
  PUT("\xe9"), put_target(self->leave); // jmp
  self->first = self->next;
  return true;
}

fep_code __fep_begin_code(void) {
  if (self->next - self->aside > ROOM - LONGEST_CODE)
    self->next = self->first;
  const fep_code code = (fep_code)self->next;
  PUT("\x53\x55\x51\x48\x89\xfd"); // push rbx, rbp, rcx; mov rbp, rdi
  PUT("\x48\xbb"), put_number((uint64_t)self->values, 8); // mov rbx
  return code;
}

// A float's conversions would make a signalling NaN quiet.
static void step_aside_for_nan(void) {
  PUT("\x66\x0f\x2e\xc0\x0f\x8a"), put_target(self->aside); // ucomisd; jp
}

void __fep_emit_operand(struct fep_place to, uint32_t number) {
  PUT("\x48\x8b\x85"), put_number(number * sizeof(uint64_t), 4); // mov rax
  keep(to);
  if (to.type == FEP_F32) {
    load_real(to);
    step_aside_for_nan();
  }
}

// A null pointer is too common to leave to a signal.
void __fep_emit_read(struct fep_place to, struct fep_place address) {
  load(RAX, address);
  PUT("\x48\x3d"), put_number(FEP_PAGE_SIZE, 4); // cmp rax
  PUT("\x0f\x82"), put_target(self->aside);      // jb
  if (to.type == FEP_F32) {
    PUT("\xf3\x0f\x5a\x00"); // cvtss2sd xmm0, [rax]
    step_aside_for_nan();
    return keep_real(to);
  }
  extend(to.type, FROM_MEMORY);
  keep_as_is(to);
}

bool __fep_emit_conversion(struct fep_place to, struct fep_place from) {
  if (to.type == FEP_F64 && from.type <= FEP_I64) {
    PUT("\x0f\x57\xc0\xf2\x48\x0f\x2a"), with(XMM0, from); // xorps; cvtsi2sd
    keep_real(to);
  } else if (to.type == FEP_I32 && fep_is_real(from.type)) {
    PUT("\xf2\x0f\x2c"), with(RAX, from); // cvttsd2si
    keep(to);
  } else if (to.type == FEP_F64 ? from.type == FEP_F32
                                : to.type != FEP_F32 && to.type != FEP_BOOL &&
                                      !fep_is_real(from.type)) {
    load(RAX, from);
    keep(to);
  } else {
    return false;
  }
  return true;
}

static void compare_reals(uint8_t op, struct fep_place a, struct fep_place b) {
  static const uint8_t predicates[] = {
      [FEP_LT] = 1, [FEP_GT] = 1, [FEP_LE] = 2,
      [FEP_GE] = 2, [FEP_EQ] = 0, [FEP_NE] = 4};
  const bool is_reversed = op == FEP_GT || op == FEP_GE;
  load_real(is_reversed ? b : a);
  PUT("\xf2\x0f\xc2"), with(XMM0, is_reversed ? a : b); // cmpsd
  put_number(predicates[op], 1);
  PUT("\x66\x0f\x7e\xc0\x83\xe0\x01"); // movd eax, xmm0; and eax, 1
}

static void compare_integers(uint8_t op, struct fep_place a,
                             struct fep_place b) {
  // The conditions for unsigned and for signed numbers.
  static const uint8_t conditions[][2] = {
      [FEP_LT] = {0x2, 0xc}, [FEP_GT] = {0x7, 0xf}, [FEP_LE] = {0x6, 0xe},
      [FEP_GE] = {0x3, 0xd}, [FEP_EQ] = {0x4, 0x4}, [FEP_NE] = {0x5, 0x5}};
  load(RCX, a);
  PUT("\x31\xc0\x48\x3b"), with(RCX, b); // xor eax, eax; cmp
  put_number(0xc0900f | conditions[op][fep_is_signed(a.type)] << 8, 3); // set
}

static void work_on_reals(uint8_t op, struct fep_place a, struct fep_place b) {
  static const uint8_t opcodes[] = {
      [FEP_MUL] = 0x59, [FEP_DIV] = 0x5e, [FEP_ADD] = 0x58, [FEP_SUB] = 0x5c};
  load_real(a);
  PUT("\xf2\x0f"), put_number(opcodes[op], 1), with(XMM0, b);
  if (a.type == FEP_F32)
    PUT("\xf2\x0f\x5a\xc0\xf3\x0f\x5a\xc0"); // cvtsd2ss; cvtss2sd
}

// With rax and rcx, at the width of `type`.
static void shift_or_divide(uint8_t op, uint8_t type) {
  const uint8_t width = type >= FEP_I64 ? 0x48 : 0x40;
  const bool is_signed = fep_is_signed(type);
  if (op == FEP_SHL || op == FEP_SHR) {
    const uint8_t right = is_signed ? 0xf8 : 0xe8;
    put_number(width | 0xd300 | (op == FEP_SHL ? 0xe0 : right) << 16, 3);
    return;
  }
  PUT("\x48\x85\xc9\x0f\x84"), put_target(self->aside); // test rcx, rcx; jz
  if (is_signed)
    put_number(width | 0x9900 | (uint64_t)(width | 0xf9f700) << 16, 5); // idiv
  else
    put_number(0xd231 | (uint64_t)(width | 0xf1f700) << 16, 5); // div
  if (op == FEP_REM)
    PUT("\x48\x89\xd0"); // mov rax, rdx
}

static void work_on_integers(uint8_t op, struct fep_place a,
                             struct fep_place b) {
  static const uint8_t opcodes[] = {[FEP_ADD] = 0x03,
                                    [FEP_SUB] = 0x2b,
                                    [FEP_AND] = 0x23,
                                    [FEP_XOR] = 0x33,
                                    [FEP_OR] = 0x0b};
  load(RAX, a);
  if (op == FEP_MUL) {
    PUT("\x48\x0f\xaf"), with(RAX, b); // imul
  } else if (opcodes[op]) {
    put_number(0x48 | opcodes[op] << 8, 2), with(RAX, b);
  } else {
    load(RCX, b);
    shift_or_divide(op, a.type);
  }
}

void __fep_emit_binary(struct fep_place to, uint8_t op, struct fep_place a,
                       struct fep_place b) {
  const bool is_real = fep_is_real(a.type);
  if (op >= FEP_LT) {
    (is_real ? compare_reals : compare_integers)(op, a, b);
    keep_as_is(to);
  } else if (is_real) {
    work_on_reals(op, a, b);
    keep_real(to);
  } else {
    work_on_integers(op, a, b);
    keep(to);
  }
}

void __fep_emit_call(bool (*function)(uint32_t), uint32_t argument) {
  PUT("\xbf"), put_number(argument, 4);                     // mov edi
  PUT("\x48\xb8"), put_number((uint64_t)function, 8);       // mov rax
  PUT("\xff\xd0\x84\xc0\x0f\x84"), put_target(self->aside); // call; test; jz
}

void __fep_emit_check(struct fep_place a, struct fep_place b) {
  if (a.index == b.index)
    return;
  load(RAX, a);
  PUT("\x48\x3b"), with(RAX, b);            // cmp
  PUT("\x0f\x85"), put_target(self->aside); // jne
}

void __fep_emit_store(struct fep_place address, struct fep_place value) {
  load(RCX, address);
  if (value.type == FEP_F32) {
    PUT("\xf2\x0f\x5a"), with(XMM0, value); // cvtsd2ss
    PUT("\xf3\x0f\x11\x01");                // movss [rcx], xmm0
    return;
  }
  static const uint32_t moves[] = {
      [1] = 0x018840, [2] = 0x018966, [4] = 0x018940, [8] = 0x018948};
  load(RAX, value);
  put_number(moves[fep_size_of(value.type)], 3);
}

void __fep_end_code(struct fep_place result) {
  load(RAX, result);
  PUT("\x48\x89\x45\x00");     // mov [rbp], rax
  PUT("\xb8\x01\x00\x00\x00"); // mov eax, 1
  PUT("\x59\x5d\x5b\xc3");
}

bool __fep_leave_code(void *context) {
  greg_t *place = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  if (!self->aside || (uint64_t)(*place - (greg_t)self->aside) >= ROOM)
    return false;
  *place = (greg_t)self->faulted;
  return true;
}
