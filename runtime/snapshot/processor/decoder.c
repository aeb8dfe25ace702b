#include "runtime/snapshot/processor/decoder.h"

#include "runtime/x86_encodings.h"

static bool is_prefix(uint8_t byte) {
  switch (byte) {
  case X86_REX ... X86_LAST_REX:
  case X86_SEGMENT_ES:
  case X86_SEGMENT_CS:
  case X86_SEGMENT_SS:
  case X86_SEGMENT_DS:
  case X86_SEGMENT_FS:
  case X86_SEGMENT_GS:
  case X86_OPERAND_SIZE:
  case X86_ADDRESS_SIZE:
  case X86_LOCK:
  case X86_REPNE:
  case X86_REP:
    return true;
  default:
    return false;
  }
}

// Whether a vector instruction takes its elements from many addresses.
static bool is_scattered(uint8_t map, uint8_t opcode) {
  switch (opcode) {
  case X86_FIRST_GATHER ... X86_LAST_GATHER:
  case X86_FIRST_SCATTER ... X86_LAST_SCATTER:
  case X86_FIRST_TILE_MOVE ... X86_LAST_TILE_MOVE:
    return map == X86_MAP_0F38;
  default:
    return false;
  }
}

bool __fep_is_narrow_instruction(const uint8_t *code) {
  while (is_prefix(*code))
    code++;
  switch (*code) {
  // The string instructions, which a prefix can repeat.
  case X86_MOVS8:
  case X86_MOVS:
  case X86_CMPS8:
  case X86_CMPS:
  case X86_STOS8:
  case X86_STOS:
  case X86_LODS8:
  case X86_LODS:
  case X86_SCAS8:
  case X86_SCAS:
  // APX's instructions are not decoded.
  case X86_REX2:
    return false;
  case X86_GROUP_X87_STATE:
    return x86_reg_field(code[1]) != X86_FRSTOR &&
           x86_reg_field(code[1]) != X86_FNSAVE;
  case X86_0F:
    return code[1] != X86_GROUP_XSAVE && code[1] != X86_GROUP_XSAVEC &&
           (code[1] != X86_38 || code[2] != X86_MOVDIR64B);
  case X86_VEX3:
    return !is_scattered(code[1] & X86_VEX3_MAP_MASK, code[X86_VEX3_SIZE]);
  case X86_EVEX: {
    const uint8_t map = code[1] & X86_EVEX_MAP_MASK;
    return map != X86_MAP_APX && !is_scattered(map, code[X86_EVEX_SIZE]);
  }
  default:
    return true;
  }
}

size_t __fep_error_check_length(const uint8_t *code) {
  const uint32_t limit = -4096;
  size_t length = code[0] == X86_REX_W;
  if (code[length++] != X86_CMP_RAX)
    return 0;
  for (size_t i = 0; i < sizeof limit; i++)
    if (code[length++] != (uint8_t)(limit >> 8 * i))
      return 0;
  return length;
}
