// C's operators on values whose types are known only at run time.
//
// A mutant can put a `double` where an `int` was, so each operator works out
// its own conversions. Every function is total: where compiled code would die,
// the result carries the signal. Overflow does what the processor does.

#ifndef FEP_RUNTIME_ARITHMETIC_H
#define FEP_RUNTIME_ARITHMETIC_H

#include "contract/abi.h"
#include "runtime/machine.h"

struct fep_value {
  // Integers are extended to 64 bits, and both floating types held as doubles.
  union {
    uint64_t bits;
    double real;
  };
  uint8_t type;
  uint8_t signal;
};

enum { FEP_EXTRA_DIGITS = 29, FEP_FLOAT_DIGITS = 0x7fffff };
#define FEP_FLOAT_INFINITY 0x7f800000U
#define FEP_DOUBLE_INFINITY 0x7ff0000000000000UL

static inline bool fep_is_real(uint8_t type) {
  return type == FEP_F32 || type == FEP_F64;
}

static inline bool fep_is_nan(struct fep_value v) {
  return fep_is_real(v.type) && v.bits << 1 > FEP_DOUBLE_INFINITY << 1;
}

// The processor's conversions would make a signalling NaN quiet. `fep_widen`
// and `fep_narrow` keep a float's bits, as a copy does.
// passes/instrument/Floats.cpp has the same two functions.
static inline struct fep_value fep_widen(uint32_t bits) {
  struct fep_value v = {.type = FEP_F32};
  if (bits << 1 > FEP_FLOAT_INFINITY << 1)
    v.bits = (uint64_t)(bits >> 31) << 63 | FEP_DOUBLE_INFINITY |
             (uint64_t)(bits & FEP_FLOAT_DIGITS) << FEP_EXTRA_DIGITS;
  else
    v.real = __builtin_bit_cast(float, bits);
  return v;
}

static inline uint32_t fep_narrow(struct fep_value v) {
  if (fep_is_nan(v))
    return (uint32_t)(v.bits >> 63 << 31 | FEP_FLOAT_INFINITY |
                      (v.bits >> FEP_EXTRA_DIGITS & FEP_FLOAT_DIGITS));
  return __builtin_bit_cast(uint32_t, (float)v.real);
}

static inline uint8_t fep_size_of(uint8_t type) {
  static const uint8_t sizes[FEP_POINTER + 1] = {1, 1, 1, 2, 2, 4,
                                                 4, 8, 8, 4, 8, 8};
  return sizes[type];
}

static inline bool fep_is_signed(uint8_t type) {
  return type == FEP_I8 || type == FEP_I16 || type == FEP_I32 ||
         type == FEP_I64;
}

static inline uint8_t fep_promoted(uint8_t type) {
  return type < FEP_I32 ? FEP_I32 : type;
}

static inline uint8_t fep_common_type(uint8_t a, uint8_t b) {
  return fep_promoted(a > b ? a : b);
}

static inline bool fep_truth(struct fep_value v) {
  return fep_is_real(v.type) ? v.real != 0 : v.bits != 0;
}

static inline enum fep_sign fep_sign_of(struct fep_value v) {
  if (!fep_truth(v))
    return FEP_ZERO;
  if (fep_is_real(v.type) && !__builtin_isgreater(v.real, 0))
    return __builtin_isless(v.real, 0) ? FEP_NEGATIVE : FEP_NOT_A_NUMBER;
  return fep_is_signed(v.type) && (int64_t)v.bits < 0 ? FEP_NEGATIVE
                                                      : FEP_POSITIVE;
}

static inline struct fep_value fep_fault(uint8_t type, uint8_t signal) {
  return (struct fep_value){.type = type, .signal = signal};
}

static inline struct fep_value fep_integer(uint8_t type, uint64_t bits) {
  switch (type) {
  case FEP_I8:
    bits = (uint64_t)(int8_t)bits;
    break;
  case FEP_BOOL:
  case FEP_U8:
    bits = (uint8_t)bits;
    break;
  case FEP_I16:
    bits = (uint64_t)(int16_t)bits;
    break;
  case FEP_U16:
    bits = (uint16_t)bits;
    break;
  case FEP_I32:
    bits = (uint64_t)(int32_t)bits;
    break;
  case FEP_U32:
    bits = (uint32_t)bits;
    break;
  default:
    break;
  }
  return (struct fep_value){.bits = bits, .type = type};
}

// A double holds enough digits that rounding its sum, product or quotient of
// two floats gives the float operation's own result.
static inline struct fep_value fep_real(uint8_t type, double real) {
  return (struct fep_value){.real = type == FEP_F32 ? (float)real : real,
                            .type = type};
}

static inline uint64_t fep_truncate(double real, uint8_t type) {
  if (type == FEP_U64)
    return (uint64_t)real;
  return type <= FEP_I32 ? (uint64_t)(int32_t)real : (uint64_t)(int64_t)real;
}

static inline struct fep_value fep_convert(struct fep_value v, uint8_t type) {
  if (v.type == type)
    return v;
  if (v.signal)
    return fep_fault(type, v.signal);
  if (type == FEP_BOOL)
    return fep_integer(type, fep_truth(v));
  // Between the floating types, a NaN becomes quiet.
  if (fep_is_real(v.type) && fep_is_real(type))
    return fep_real(type, fep_is_nan(v) ? v.real + v.real : v.real);
  if (fep_is_real(v.type))
    return fep_integer(type, fep_truncate(v.real, type));
  if (type == FEP_F32)
    return fep_real(type,
                    v.type == FEP_U64 ? (float)v.bits : (float)(int64_t)v.bits);
  if (type == FEP_F64)
    return fep_real(type, v.type == FEP_U64 ? (double)v.bits
                                            : (double)(int64_t)v.bits);
  return fep_integer(type, v.bits);
}

static inline struct fep_value fep_unary(uint8_t op, struct fep_value v) {
  const uint8_t type = op == FEP_NOT ? FEP_I32 : fep_promoted(v.type);
  if (v.signal)
    return fep_fault(type, v.signal);
  switch (op) {
  case FEP_NOT:
    return fep_integer(type, !fep_truth(v));
  case FEP_MINUS:
    return fep_is_real(type) ? (struct fep_value){.real = -v.real, .type = type}
                             : fep_integer(type, -v.bits);
  case FEP_COMPLEMENT:
    return fep_integer(type, ~v.bits);
  default:
    return fep_convert(v, type);
  }
}

static inline bool fep_compare(uint8_t op, struct fep_value a,
                               struct fep_value b) {
  bool less = a.bits<b.bits, greater = a.bits> b.bits;
  bool equal = a.bits == b.bits;
  if (fep_is_real(a.type)) {
    // As in Clang's code, a quiet NaN raises no flag.
    less = __builtin_isless(a.real, b.real);
    greater = __builtin_isgreater(a.real, b.real);
    equal = a.real == b.real;
  } else if (fep_is_signed(a.type)) {
    less = (int64_t)a.bits < (int64_t)b.bits;
    greater = (int64_t)a.bits > (int64_t)b.bits;
  }
  switch (op) {
  case FEP_LT:
    return less;
  case FEP_GT:
    return greater;
  case FEP_LE:
    return less || equal;
  case FEP_GE:
    return greater || equal;
  case FEP_EQ:
    return equal;
  default:
    return !equal;
  }
}

static inline double fep_real_arithmetic(uint8_t op, double a, double b) {
  // If both operands are NaNs, the result is the first, even if our compiler
  // swaps the operands.
  if (__builtin_isunordered(a, b) && __builtin_isunordered(a, 0))
    return a + a;
  switch (op) {
  case FEP_MUL:
    return a * b;
  case FEP_DIV:
    return a / b;
  case FEP_ADD:
    return a + b;
  default:
    return a - b;
  }
}

// A processor that does not fault gives this quotient or remainder.
static inline struct fep_value fep_bad_division(uint8_t op, uint8_t type,
                                                uint64_t quotient,
                                                uint64_t remainder) {
  return FEP_DIVISION_FAULTS
             ? fep_fault(type, SIGFPE)
             : fep_integer(type, op == FEP_DIV ? quotient : remainder);
}

static inline struct fep_value fep_divide(uint8_t op, uint8_t type, uint64_t a,
                                          uint64_t b) {
  if (b == 0)
    return fep_bad_division(op, type, 0, a);
  if (!fep_is_signed(type))
    return fep_integer(type, op == FEP_DIV ? a / b : a % b);
  const int64_t top = (int64_t)a, bottom = (int64_t)b;
  if (bottom == -1 && top == (type == FEP_I32 ? INT32_MIN : INT64_MIN))
    return fep_bad_division(op, type, a, 0);
  return fep_integer(type, op == FEP_DIV ? top / bottom : top % bottom);
}

static inline struct fep_value fep_integer_arithmetic(uint8_t op, uint8_t type,
                                                      uint64_t a, uint64_t b) {
  const unsigned count = b & (type >= FEP_I64 ? 63 : 31);
  switch (op) {
  case FEP_MUL:
    return fep_integer(type, a * b);
  case FEP_ADD:
    return fep_integer(type, a + b);
  case FEP_SUB:
    return fep_integer(type, a - b);
  case FEP_SHL:
    return fep_integer(type, a << count);
  case FEP_SHR:
    return fep_integer(type, fep_is_signed(type)
                                 ? (uint64_t)((int64_t)a >> count)
                                 : a >> count);
  case FEP_AND:
    return fep_integer(type, a & b);
  case FEP_XOR:
    return fep_integer(type, a ^ b);
  case FEP_OR:
    return fep_integer(type, a | b);
  default:
    return fep_divide(op, type, a, b);
  }
}

static inline struct fep_value fep_pointer_arithmetic(uint8_t op,
                                                      struct fep_value a,
                                                      struct fep_value b,
                                                      uint64_t size) {
  if (a.type != FEP_POINTER)
    return fep_integer(FEP_POINTER, b.bits + a.bits * size);
  if (b.type == FEP_POINTER)
    return fep_divide(FEP_DIV, FEP_I64, a.bits - b.bits, size);
  const uint64_t distance = b.bits * size;
  return fep_integer(FEP_POINTER,
                     op == FEP_ADD ? a.bits + distance : a.bits - distance);
}

static inline struct fep_value fep_logical(uint8_t op, struct fep_value a,
                                           struct fep_value b) {
  const bool decided = a.signal || fep_truth(a) == (op == FEP_LOGICAL_OR);
  const struct fep_value last = decided ? a : b;
  return last.signal ? fep_fault(FEP_I32, last.signal)
                     : fep_integer(FEP_I32, fep_truth(last));
}

// Where an operand is a pointer, `size` is the size of what it points to.
static inline struct fep_value fep_binary(uint8_t op, struct fep_value a,
                                          struct fep_value b, uint64_t size) {
  if (op == FEP_LOGICAL_AND || op == FEP_LOGICAL_OR)
    return fep_logical(op, a, b);
  const uint8_t signal = a.signal ? a.signal : b.signal;
  const uint8_t type = fep_common_type(a.type, b.type);
  struct fep_value result;
  if (op == FEP_SECOND)
    result = b;
  else if (op == FEP_SHL || op == FEP_SHR)
    result = fep_integer_arithmetic(op, fep_promoted(a.type), a.bits, b.bits);
  else if (op >= FEP_LT)
    result = fep_integer(
        FEP_I32, fep_compare(op, fep_convert(a, type), fep_convert(b, type)));
  else if (type == FEP_POINTER)
    result = fep_pointer_arithmetic(op, a, b, size);
  else if (fep_is_real(type))
    result = fep_real(type, fep_real_arithmetic(op, fep_convert(a, type).real,
                                                fep_convert(b, type).real));
  else
    result = fep_integer_arithmetic(op, type, fep_convert(a, type).bits,
                                    fep_convert(b, type).bits);
  return signal ? fep_fault(result.type, signal) : result;
}

#endif
