// Names for the bytes of x86-64 instructions, for the files that read or write
// machine code. Intel's Software Developer's Manual, volume 2, defines them.
//
// An instruction has these parts, of which only the opcode is always there:
//
//   legacy prefixes | REX | escapes | opcode | ModRM | displacement | immediate
//
// A name that ends in _LOAD has a register as its destination, and one that
// ends in _STORE has a register as its source.

#ifndef FEP_RUNTIME_X86_ENCODINGS_H
#define FEP_RUNTIME_X86_ENCODINGS_H

#include <stdint.h>

enum x86_register {
  X86_RAX = 0,
  X86_RCX = 1,
  X86_RDX = 2,
  X86_RBX = 3,
  X86_RBP = 5,
  X86_RDI = 7,
  X86_R11 = 3, // With X86_REX_B.
  X86_XMM0 = 0,
};

enum x86_prefix {
  X86_SEGMENT_ES = 0x26,
  X86_SEGMENT_CS = 0x2e,
  X86_SEGMENT_SS = 0x36,
  X86_SEGMENT_DS = 0x3e,
  X86_SEGMENT_FS = 0x64,
  X86_SEGMENT_GS = 0x65,
  X86_OPERAND_SIZE = 0x66, // The operands have 16 bits.
  X86_ADDRESS_SIZE = 0x67,
  X86_LOCK = 0xf0,
  X86_REPNE = 0xf2,
  X86_REP = 0xf3,

  // Before an SSE opcode, three of those bytes choose the operands' type.
  X86_PD = X86_OPERAND_SIZE, // Doubles, packed in a vector.
  X86_SD = X86_REPNE,        // One double.
  X86_SS = X86_REP,          // One float.

  X86_REX = 0x40,   // With no flag. It changes nothing for rax to rbx.
  X86_REX_B = 0x41, // The last register operand is one of r8 to r15.
  X86_REX_W = 0x48, // The operands have 64 bits.
  X86_LAST_REX = 0x4f,

  // Each of these starts a prefix of several bytes.
  X86_EVEX = 0x62, // AVX-512.
  X86_VEX3 = 0xc4, // AVX.
  X86_REX2 = 0xd5, // APX.
};

// Opcodes of one byte.
enum x86_opcode {
  X86_ADD_LOAD = 0x03,
  X86_OR_LOAD = 0x0b,
  X86_0F = 0x0f, // An escape: an x86_opcode_0f follows.
  X86_AND_LOAD = 0x23,
  X86_SUB_LOAD = 0x2b,
  X86_XOR_STORE = 0x31,
  X86_XOR_LOAD = 0x33,
  X86_CMP_LOAD = 0x3b,
  X86_CMP_RAX = 0x3d, // With an immediate of 32 bits.
  X86_PUSH = 0x50,    // Plus the register.
  X86_POP = 0x58,     // Plus the register.
  X86_MOVSXD = 0x63,
  X86_GROUP_IMMEDIATE8 = 0x83,
  X86_TEST8 = 0x84,
  X86_TEST = 0x85,
  X86_MOV8_STORE = 0x88,
  X86_MOV_STORE = 0x89,
  X86_MOV_LOAD = 0x8b,
  X86_LEA = 0x8d,
  X86_CDQ = 0x99, // It is cqo after X86_REX_W.
  X86_MOVS8 = 0xa4,
  X86_MOVS = 0xa5,
  X86_CMPS8 = 0xa6,
  X86_CMPS = 0xa7,
  X86_STOS8 = 0xaa,
  X86_STOS = 0xab,
  X86_LODS8 = 0xac,
  X86_LODS = 0xad,
  X86_SCAS8 = 0xae,
  X86_SCAS = 0xaf,
  X86_MOV_IMMEDIATE = 0xb8, // Plus the register.
  X86_RET = 0xc3,
  X86_INT3 = 0xcc,
  X86_GROUP_SHIFT_BY_CL = 0xd3,
  X86_GROUP_X87_STATE = 0xdd,
  X86_JMP = 0xe9, // By a distance of 32 bits.
  X86_GROUP_UNARY = 0xf7,
  X86_GROUP_INDIRECT = 0xff,
};

// Opcodes that follow X86_0F.
enum x86_opcode_0f {
  X86_GROUP_SYSTEM = 0x01,
  X86_SSE_MOV_LOAD = 0x10,
  X86_SSE_MOV_STORE = 0x11,
  X86_SSE_FROM_INTEGER = 0x2a, // cvtsi2sd
  X86_SSE_TRUNCATE = 0x2c,     // cvttsd2si
  X86_SSE_UCOMI = 0x2e,
  X86_RDTSC = 0x31,
  X86_38 = 0x38, // An escape: an x86_opcode_0f38 follows.
  X86_SSE_XOR = 0x57,
  X86_SSE_ADD = 0x58,
  X86_SSE_MUL = 0x59,
  X86_SSE_CONVERT = 0x5a, // From the prefix's type to the other real type.
  X86_SSE_SUB = 0x5c,
  X86_SSE_DIV = 0x5e,
  X86_MOVD_STORE = 0x7e,
  X86_JUMP_IF = 0x80,     // Plus the condition. By a distance of 32 bits.
  X86_SET_IF = 0x90,      // Plus the condition.
  X86_GROUP_XSAVE = 0xae, // Also fxsave, their inverses, and ldmxcsr.
  X86_IMUL = 0xaf,
  X86_MOVZX8 = 0xb6,
  X86_MOVZX16 = 0xb7,
  X86_MOVSX8 = 0xbe,
  X86_MOVSX16 = 0xbf,
  X86_SSE_CMP = 0xc2,      // An x86_predicate comes last.
  X86_GROUP_XSAVEC = 0xc7, // Also xsaves, xrstors and cmpxchg16b.
};

// Opcodes that follow X86_0F and X86_38, or a prefix that names X86_MAP_0F38.
enum x86_opcode_0f38 {
  X86_FIRST_TILE_MOVE = 0x4a,
  X86_LAST_TILE_MOVE = 0x4b,
  X86_FIRST_GATHER = 0x90,
  X86_LAST_GATHER = 0x93,
  X86_FIRST_SCATTER = 0xa0,
  X86_LAST_SCATTER = 0xa3,
  X86_MOVDIR64B = 0xf8, // Also enqcmd.
};

// The second byte of a VEX3 or EVEX prefix names a map of opcodes, which stands
// for the escapes. The opcode comes right after the prefix.
enum {
  X86_VEX3_SIZE = 3,
  X86_VEX3_MAP_MASK = 0x1f,
  X86_EVEX_SIZE = 4,
  X86_EVEX_MAP_MASK = 0x07,
  X86_MAP_0F38 = 2,
  X86_MAP_APX = 4,
};

// The instructions of a group share an opcode. ModRM's `reg` field tells them
// apart.
enum x86_group_member {
  X86_AND_IMMEDIATE = 4, // Of X86_GROUP_IMMEDIATE8.
  X86_SHL = 4,           // These three are of X86_GROUP_SHIFT_BY_CL.
  X86_SHR = 5,
  X86_SAR = 7,
  X86_FRSTOR = 4, // These two are of X86_GROUP_X87_STATE.
  X86_FNSAVE = 6,
  X86_DIV = 6, // These two are of X86_GROUP_UNARY.
  X86_IDIV = 7,
  X86_CALL_INDIRECT = 2, // These two are of X86_GROUP_INDIRECT.
  X86_JMP_INDIRECT = 4,
};

// The whole ModRM byte that makes X86_GROUP_SYSTEM rdtscp.
enum { X86_RDTSCP = 0xf9 };

// "Below" and "above" compare unsigned numbers; "less" and "greater", signed.
enum x86_condition {
  X86_BELOW = 0x2,
  X86_ABOVE_OR_EQUAL = 0x3,
  X86_EQUAL = 0x4,
  X86_NOT_EQUAL = 0x5,
  X86_BELOW_OR_EQUAL = 0x6,
  X86_ABOVE = 0x7,
  X86_UNORDERED = 0xa, // After X86_SSE_UCOMI: an operand was a NaN.
  X86_LESS = 0xc,
  X86_GREATER_OR_EQUAL = 0xd,
  X86_LESS_OR_EQUAL = 0xe,
  X86_GREATER = 0xf,
};

enum x86_predicate {
  X86_SSE_EQUAL = 0,
  X86_SSE_LESS = 1,
  X86_SSE_LESS_OR_EQUAL = 2,
  X86_SSE_NOT_EQUAL = 4,
};

// ModRM names two operands. The field `reg` is a register. The field `mod` says
// how the field `rm` gives the other operand.
enum x86_mod {
  X86_AT_REGISTER = 0,   // Memory at the address in `rm`.
  X86_AT_OFFSET8 = 1,    // Likewise, plus a displacement of 8 bits.
  X86_AT_OFFSET32 = 2,   // Likewise, plus a displacement of 32 bits.
  X86_REGISTER_ONLY = 3, // The register `rm` itself.
};

// As `rm` under X86_AT_REGISTER: memory at a displacement of 32 bits from the
// next instruction.
enum { X86_RIP = 5 };

static inline uint8_t x86_modrm(enum x86_mod mod, uint8_t reg, uint8_t rm) {
  return (uint8_t)(mod << 6 | reg << 3 | rm);
}

static inline uint8_t x86_registers(uint8_t reg, uint8_t rm) {
  return x86_modrm(X86_REGISTER_ONLY, reg, rm);
}

static inline uint8_t x86_reg_field(uint8_t modrm) { return modrm >> 3 & 7; }

#endif
