// The code generator of plans. It writes machine code that works on an array of
// values, where each value has the bits that a `fep_value` would have.
//
// The code *steps aside* where it meets a case that it does not handle: it
// returns with the program unchanged, and the engine evaluates the site in the
// ordinary way.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_CODEGEN_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_CODEGEN_H

#include "runtime/snapshot/core/own_memory.h"

// A place in the array, and the type of the value there.
struct fep_place {
  uint16_t index;
  uint8_t type;
};

enum { FEP_STEPPED_ASIDE = -1, FEP_FAULTED = -2 };

// Returns what the visit should return. If the code has left the program
// unchanged, it returns FEP_STEPPED_ASIDE or FEP_FAULTED.
typedef int32_t (*fep_code)(uint64_t *operands);

// Returns false if the system allows no memory to be both written and run.
bool __fep_start_codegen(uint64_t *values);

// Begins a function, which may overwrite earlier ones. There is room for
// `FEP_MAX_EMITTED` calls of the `__fep_emit_` functions.
enum { FEP_MAX_EMITTED = 8192 };
fep_code __fep_begin_code(void);

void __fep_emit_operand(struct fep_place to, uint32_t number);
void __fep_emit_read(struct fep_place to, struct fep_place address);
// Only the common conversions have code. For others, it returns false.
bool __fep_emit_conversion(struct fep_place to, struct fep_place from);
// For arithmetic and comparisons. The type of `a` chooses the instruction.
void __fep_emit_binary(struct fep_place to, uint8_t op, struct fep_place a,
                       struct fep_place b);
// The code steps aside unless `function` returns true.
void __fep_emit_call(bool (*function)(uint32_t), uint32_t argument);
// The code steps aside unless `a` and `b` have the same bits.
void __fep_emit_check(struct fep_place a, struct fep_place b);
// A store changes the program, so there can be only one, just before the end.
void __fep_emit_store(struct fep_place address, struct fep_place value);
void __fep_end_code(struct fep_place result);

// For a signal's handler. If generated code caused the signal, this makes that
// code return FEP_FAULTED, and returns true.
bool __fep_leave_code(void *context);

#endif
