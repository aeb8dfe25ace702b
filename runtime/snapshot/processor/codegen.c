#define _GNU_SOURCE
#include "runtime/snapshot/processor/codegen.h"

#include "runtime/x86_encodings.h"
#include <sys/mman.h>
#include <sys/ucontext.h>

// The code keeps the addresses of two arrays in registers. It works in rax, rcx
// and xmm0, and keeps no value in them from one operation to the next.
enum { VALUES = X86_RBX, OPERANDS = X86_RBP };

enum {
  LONGEST_OPERATION = 48, // In bytes.
  LONGEST_CODE = (FEP_MAX_EMITTED + 4) * LONGEST_OPERATION,
  // Code is slow to overwrite while the processor still has it cached. So each
  // function follows the last, until the room is used up.
  ROOM = LONGEST_CODE + (64 << 10),
};

struct codegen {
  uint64_t *values;
  // The exits that all functions share. They lie at the start of the room.
  uint8_t *aside, *faulted, *leave;
  uint8_t *first, *next;
};

FEP_STATE(FEP_CODEGEN_AREA, struct codegen);

// Appends the bytes that are its arguments.
#define PUT(...)                                                               \
  do {                                                                         \
    const uint8_t bytes[] = {__VA_ARGS__};                                     \
    __builtin_memcpy_inline(self->next, bytes, sizeof bytes);                  \
    self->next += sizeof bytes;                                                \
  } while (0)

static void put_number(uint64_t number, size_t size) {
  __builtin_memcpy_inline(self->next, &number, sizeof number);
  self->next += size;
}

// Ends an instruction whose operands are the register `reg` and a value: ModRM
// and the displacement.
static void put_operands(uint8_t reg, struct fep_place value) {
  const uint64_t displacement = value.index * sizeof *self->values;
  put_number(x86_modrm(X86_AT_OFFSET32, reg, VALUES) | displacement << 8, 5);
}

// Appends a whole instruction of that form. The last arguments are its prefixes
// and opcode.
#define PUT_WITH(reg, value, ...)                                              \
  do {                                                                         \
    PUT(__VA_ARGS__);                                                          \
    put_operands(reg, value);                                                  \
  } while (0)

static void put_target(const uint8_t *target) {
  put_number(target - (self->next + 4), 4);
}

static void step_aside_if(enum x86_condition condition) {
  PUT(X86_0F, X86_JUMP_IF + condition);
  put_target(self->aside);
}

static void set_register(uint8_t reg, uint32_t number) {
  PUT(X86_MOV_IMMEDIATE + reg);
  put_number(number, sizeof number);
}

static void set_address(uint8_t reg, uint64_t address) {
  PUT(X86_REX_W, X86_MOV_IMMEDIATE + reg);
  put_number(address, sizeof address);
}

static void load(uint8_t reg, struct fep_place from) {
  PUT_WITH(reg, from, X86_REX_W, X86_MOV_LOAD);
}

static void load_real(struct fep_place from) {
  PUT_WITH(X86_XMM0, from, X86_SD, X86_0F, X86_SSE_MOV_LOAD);
}

static void keep_real(struct fep_place to) {
  PUT_WITH(X86_XMM0, to, X86_SD, X86_0F, X86_SSE_MOV_STORE);
}

// Extends an integer of `type` to all of rax. By `source`, the integer is in
// rax or at the address in rax.
static void extend(uint8_t type, enum x86_mod source) {
  static const uint8_t opcodes[] = {[FEP_BOOL] = X86_MOVZX8,
                                    [FEP_I8] = X86_MOVSX8,
                                    [FEP_U8] = X86_MOVZX8,
                                    [FEP_I16] = X86_MOVSX16,
                                    [FEP_U16] = X86_MOVZX16};
  const uint8_t modrm = x86_modrm(source, X86_RAX, X86_RAX);
  if (type < FEP_I32)
    PUT(X86_REX_W, X86_0F, opcodes[type], modrm);
  else if (type == FEP_I32)
    PUT(X86_REX_W, X86_MOVSXD, modrm);
  else
    PUT(type == FEP_U32 ? X86_REX : X86_REX_W, X86_MOV_LOAD, modrm);
}

static void keep_as_is(struct fep_place to) {
  PUT_WITH(X86_RAX, to, X86_REX_W, X86_MOV_STORE);
}

static void keep(struct fep_place to) {
  if (to.type <= FEP_U32)
    extend(to.type, X86_REGISTER_ONLY);
  keep_as_is(to);
}

// rcx is pushed only to align the stack for calls.
static void put_prologue(void) {
  PUT(X86_PUSH + VALUES, X86_PUSH + OPERANDS, X86_PUSH + X86_RCX);
  PUT(X86_REX_W, X86_MOV_STORE, x86_registers(X86_RDI, OPERANDS));
  set_address(VALUES, (uint64_t)self->values);
}

static void put_epilogue(void) {
  PUT(X86_POP + X86_RCX, X86_POP + OPERANDS, X86_POP + VALUES, X86_RET);
}

bool __fep_start_codegen(uint64_t *values) {
  self->values = values;
  self->next = __fep_allocate(ROOM);
  if (FEP_SYSCALL(mprotect, self->next, ROOM,
                  PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return false;
  self->aside = self->next;
  set_register(X86_RAX, FEP_STEPPED_ASIDE);
  self->leave = self->next;
  put_epilogue();
  self->faulted = self->next;
  set_register(X86_RAX, FEP_FAULTED);
  PUT(X86_JMP);
  put_target(self->leave);
  self->first = self->next;
  return true;
}

fep_code __fep_begin_code(void) {
  if (self->next - self->aside > ROOM - LONGEST_CODE)
    self->next = self->first;
  const fep_code code = (fep_code)self->next;
  put_prologue();
  return code;
}

// A `float` is held as a `double`, and the processor's conversions would make a
// signalling NaN quiet.
static void step_aside_for_nan(void) {
  PUT(X86_PD, X86_0F, X86_SSE_UCOMI, x86_registers(X86_XMM0, X86_XMM0));
  step_aside_if(X86_UNORDERED);
}

void __fep_emit_operand(struct fep_place to, uint32_t number) {
  PUT(X86_REX_W, X86_MOV_LOAD, x86_modrm(X86_AT_OFFSET32, X86_RAX, OPERANDS));
  put_number(number * sizeof(uint64_t), 4);
  keep(to);
  if (to.type == FEP_F32) {
    load_real(to);
    step_aside_for_nan();
  }
}

// Null pointers are common and a signal is slow, so the code checks for them.
void __fep_emit_read(struct fep_place to, struct fep_place address) {
  load(X86_RAX, address);
  PUT(X86_REX_W, X86_CMP_RAX);
  put_number(FEP_PAGE_SIZE, 4);
  step_aside_if(X86_BELOW);
  if (to.type == FEP_F32) {
    PUT(X86_SS, X86_0F, X86_SSE_CONVERT,
        x86_modrm(X86_AT_REGISTER, X86_XMM0, X86_RAX));
    step_aside_for_nan();
    return keep_real(to);
  }
  extend(to.type, X86_AT_REGISTER);
  keep_as_is(to);
}

bool __fep_emit_conversion(struct fep_place to, struct fep_place from) {
  if (to.type == FEP_F64 && from.type <= FEP_I64) {
    PUT(X86_0F, X86_SSE_XOR, x86_registers(X86_XMM0, X86_XMM0));
    PUT_WITH(X86_XMM0, from, X86_SD, X86_REX_W, X86_0F, X86_SSE_FROM_INTEGER);
    keep_real(to);
  } else if (to.type == FEP_I32 && fep_is_real(from.type)) {
    PUT_WITH(X86_RAX, from, X86_SD, X86_0F, X86_SSE_TRUNCATE);
    keep(to);
  } else if (to.type == FEP_F64 ? from.type == FEP_F32
                                : to.type != FEP_F32 && to.type != FEP_BOOL &&
                                      !fep_is_real(from.type)) {
    load(X86_RAX, from);
    keep(to);
  } else {
    return false;
  }
  return true;
}

static void compare_reals(uint8_t op, struct fep_place a, struct fep_place b) {
  static const uint8_t predicates[] = {
      [FEP_LT] = X86_SSE_LESS,          [FEP_GT] = X86_SSE_LESS,
      [FEP_LE] = X86_SSE_LESS_OR_EQUAL, [FEP_GE] = X86_SSE_LESS_OR_EQUAL,
      [FEP_EQ] = X86_SSE_EQUAL,         [FEP_NE] = X86_SSE_NOT_EQUAL};
  const bool is_reversed = op == FEP_GT || op == FEP_GE;
  load_real(is_reversed ? b : a);
  PUT_WITH(X86_XMM0, is_reversed ? a : b, X86_SD, X86_0F, X86_SSE_CMP);
  PUT(predicates[op]);
  // The comparison gives all ones or all zeros.
  PUT(X86_PD, X86_0F, X86_MOVD_STORE, x86_registers(X86_XMM0, X86_RAX));
  PUT(X86_GROUP_IMMEDIATE8, x86_registers(X86_AND_IMMEDIATE, X86_RAX), 1);
}

static void compare_integers(uint8_t op, struct fep_place a,
                             struct fep_place b) {
  // The conditions for unsigned and for signed numbers.
  static const uint8_t conditions[][2] = {
      [FEP_LT] = {X86_BELOW, X86_LESS},
      [FEP_GT] = {X86_ABOVE, X86_GREATER},
      [FEP_LE] = {X86_BELOW_OR_EQUAL, X86_LESS_OR_EQUAL},
      [FEP_GE] = {X86_ABOVE_OR_EQUAL, X86_GREATER_OR_EQUAL},
      [FEP_EQ] = {X86_EQUAL, X86_EQUAL},
      [FEP_NE] = {X86_NOT_EQUAL, X86_NOT_EQUAL}};
  load(X86_RCX, a);
  PUT(X86_XOR_STORE, x86_registers(X86_RAX, X86_RAX));
  PUT_WITH(X86_RCX, b, X86_REX_W, X86_CMP_LOAD);
  PUT(X86_0F, X86_SET_IF + conditions[op][fep_is_signed(a.type)],
      x86_registers(0, X86_RAX));
}

static void work_on_reals(uint8_t op, struct fep_place a, struct fep_place b) {
  static const uint8_t opcodes[] = {[FEP_MUL] = X86_SSE_MUL,
                                    [FEP_DIV] = X86_SSE_DIV,
                                    [FEP_ADD] = X86_SSE_ADD,
                                    [FEP_SUB] = X86_SSE_SUB};
  load_real(a);
  PUT_WITH(X86_XMM0, b, X86_SD, X86_0F, opcodes[op]);
  // The result is rounded to a `float`, and held as a `double` again.
  if (a.type == FEP_F32) {
    PUT(X86_SD, X86_0F, X86_SSE_CONVERT, x86_registers(X86_XMM0, X86_XMM0));
    PUT(X86_SS, X86_0F, X86_SSE_CONVERT, x86_registers(X86_XMM0, X86_XMM0));
  }
}

// Shifts or divides rax by rcx, at the width of `type`.
static void shift_or_divide(uint8_t op, uint8_t type) {
  const uint8_t width = type >= FEP_I64 ? X86_REX_W : X86_REX;
  const bool is_signed = fep_is_signed(type);
  if (op == FEP_SHL || op == FEP_SHR) {
    const uint8_t right = is_signed ? X86_SAR : X86_SHR;
    PUT(width, X86_GROUP_SHIFT_BY_CL,
        x86_registers(op == FEP_SHL ? X86_SHL : right, X86_RAX));
    return;
  }
  PUT(X86_REX_W, X86_TEST, x86_registers(X86_RCX, X86_RCX));
  step_aside_if(X86_EQUAL);
  // rdx holds the upper half of the dividend, and then the remainder.
  if (is_signed)
    PUT(width, X86_CDQ);
  else
    PUT(X86_XOR_STORE, x86_registers(X86_RDX, X86_RDX));
  PUT(width, X86_GROUP_UNARY,
      x86_registers(is_signed ? X86_IDIV : X86_DIV, X86_RCX));
  if (op == FEP_REM)
    PUT(X86_REX_W, X86_MOV_STORE, x86_registers(X86_RDX, X86_RAX));
}

static void work_on_integers(uint8_t op, struct fep_place a,
                             struct fep_place b) {
  static const uint8_t opcodes[] = {[FEP_ADD] = X86_ADD_LOAD,
                                    [FEP_SUB] = X86_SUB_LOAD,
                                    [FEP_AND] = X86_AND_LOAD,
                                    [FEP_XOR] = X86_XOR_LOAD,
                                    [FEP_OR] = X86_OR_LOAD};
  load(X86_RAX, a);
  if (op == FEP_MUL) {
    PUT_WITH(X86_RAX, b, X86_REX_W, X86_0F, X86_IMUL);
  } else if (opcodes[op]) {
    PUT_WITH(X86_RAX, b, X86_REX_W, opcodes[op]);
  } else {
    load(X86_RCX, b);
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
  set_register(X86_RDI, argument);
  set_address(X86_RAX, (uint64_t)function);
  PUT(X86_GROUP_INDIRECT, x86_registers(X86_CALL_INDIRECT, X86_RAX));
  PUT(X86_TEST8, x86_registers(X86_RAX, X86_RAX));
  step_aside_if(X86_EQUAL);
}

void __fep_emit_check(struct fep_place a, struct fep_place b) {
  if (a.index == b.index)
    return;
  load(X86_RAX, a);
  PUT_WITH(X86_RAX, b, X86_REX_W, X86_CMP_LOAD);
  step_aside_if(X86_NOT_EQUAL);
}

void __fep_emit_store(struct fep_place address, struct fep_place value) {
  load(X86_RCX, address);
  if (value.type == FEP_F32) {
    PUT_WITH(X86_XMM0, value, X86_SD, X86_0F, X86_SSE_CONVERT);
    PUT(X86_SS, X86_0F, X86_SSE_MOV_STORE,
        x86_modrm(X86_AT_REGISTER, X86_XMM0, X86_RCX));
    return;
  }
  static const uint8_t prefixes[] = {
      [1] = X86_REX, [2] = X86_OPERAND_SIZE, [4] = X86_REX, [8] = X86_REX_W};
  const size_t size = fep_size_of(value.type);
  load(X86_RAX, value);
  PUT(prefixes[size], size == 1 ? X86_MOV8_STORE : X86_MOV_STORE,
      x86_modrm(X86_AT_REGISTER, X86_RAX, X86_RCX));
}

// The visit returns 1, and its result is in the first operand.
void __fep_end_code(struct fep_place result) {
  load(X86_RAX, result);
  PUT(X86_REX_W, X86_MOV_STORE, x86_modrm(X86_AT_OFFSET8, X86_RAX, OPERANDS),
      0);
  set_register(X86_RAX, 1);
  put_epilogue();
}

bool __fep_leave_code(void *context) {
  greg_t *place = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  if (!self->aside || (uint64_t)(*place - (greg_t)self->aside) >= ROOM)
    return false;
  *place = (greg_t)self->faulted;
  return true;
}
