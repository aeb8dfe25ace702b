// Writes machine code that works on an array of values, held as `fep_value`
// holds them. Like `processor.h`, it is for x86-64.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_CODEGEN_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_CODEGEN_H

#include "runtime/snapshot/core/own_memory.h"

// A place in the array, and the type of what it holds.
struct fep_place {
  uint16_t index;
  uint8_t type;
};

enum { FEP_STEPPED_ASIDE = -1, FEP_FAULTED = -2 };

// Returns the choice, or one of the above if it has changed nothing.
typedef int32_t (*fep_code)(uint64_t *operands);

// Returns false where memory cannot be both written and run.
bool __fep_start_codegen(uint64_t *values);

// Earlier code may be overwritten. There is room for `FEP_MAX_EMITTED` parts.
enum { FEP_MAX_EMITTED = 8192 };
fep_code __fep_begin_code(void);

void __fep_emit_operand(struct fep_place to, uint32_t number);
void __fep_emit_read(struct fep_place to, struct fep_place address);
// Writes nothing and returns false, unless the case is a common one.
bool __fep_emit_conversion(struct fep_place to, struct fep_place from);
// For arithmetic and comparisons, which go by the type of `a`.
void __fep_emit_binary(struct fep_place to, uint8_t op, struct fep_place a,
                       struct fep_place b);
// Steps aside unless `function` returns true.
void __fep_emit_call(bool (*function)(uint32_t), uint32_t argument);
// Steps aside unless they have the same bits.
void __fep_emit_check(struct fep_place a, struct fep_place b);
// At most once, and only just before the end.
void __fep_emit_store(struct fep_place address, struct fep_place value);
void __fep_end_code(struct fep_place result);

// Answers a signal. Returns false unless the code caused it.
bool __fep_leave_code(void *context);

#endif
