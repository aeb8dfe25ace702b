// All of the snapshot engine that depends on the processor: x86-64.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_PROCESSOR_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_PROCESSOR_H

#include "contract/abi.h"
#include "runtime/machine.h"
#include <stddef.h>

// Terabytes away from where Linux puts anything. The engine's stack ends at the
// first address, and all else of it follows. What the program holds a pointer
// to, and the page that snapshots hold of the engine's, lie apart.
#define FEP_ENGINE_BASE 0x3a5f7c000000
#define FEP_CLOCK_PAGE 0x2b17e4d00000
#define FEP_TEXTS_VIEW 0x2e6d13a00000
#define FEP_KERNEL_PAGE 0x35c9a2b00000

// Where the program waits for the engine: its stack, with its registers on top.
struct fep_frame;

// The program's ways into the engine. Each goes on in the function below of the
// same name, on the engine's stack.
uint32_t __fep_enter_visit(struct fep_unit *unit, uint32_t site,
                           uint64_t *operands);
void __fep_enter_refuel(void);
void __fep_enter_leave(struct fep_unit *unit, uint32_t site);
void __fep_enter(void (*function)(void *), void *argument);

uint32_t __fep_on_visit(struct fep_unit *unit, uint32_t site,
                        uint64_t *operands, struct fep_frame *frame);
void __fep_on_refuel(const struct fep_frame *frame);
void __fep_on_leave(struct fep_unit *unit, uint32_t site,
                    const struct fep_frame *frame);
long __fep_on_system_call(long number, const uint64_t *arguments);

// The floating-point unit's modes and flags.
struct fep_float_state {
  uint32_t x87[7];
  uint32_t sse;
};

static inline void fep_save_float_state(struct fep_float_state *state) {
  // Storing masks every exception.
  __asm__ volatile("fnstenv %0; fldcw %0" : "=m"(state->x87));
  state->sse = fep_float_status();
}

// The one that `printf` goes by.
static inline uint8_t fep_rounding_mode(void) {
  uint16_t control;
  __asm__ volatile("fnstcw %0" : "=m"(control));
  return control >> 10 & 3;
}

// Those of both units that a program can ask for.
static inline uint64_t fep_float_modes(void) {
  uint16_t flags;
  __asm__ volatile("fnstsw %0" : "=a"(flags));
  return (uint64_t)fep_float_status() << 8 | (flags & 0x3f) << 2 |
         fep_rounding_mode();
}

// Returns `value` from the entry that made `frame`.
_Noreturn void __fep_resume(struct fep_frame *frame, uint32_t value,
                            const struct fep_float_state *state);

typedef uint64_t fep_page[FEP_PAGE_SIZE / sizeof(uint64_t)];

// Makes `page` equal to `copy`. Returns whether it differed.
bool __fep_restore_page(void *page, const void *copy);

// A bit for each line that differs.
enum {
  FEP_LINE_SIZE = FEP_PAGE_SIZE / 64,
  FEP_LINE_WORDS = FEP_LINE_SIZE / sizeof(uint64_t),
};
static inline uint64_t fep_lines_below(uint64_t offset) {
  return offset < FEP_PAGE_SIZE ? (1UL << offset / FEP_LINE_SIZE) - 1
                                : UINT64_MAX;
}
static inline size_t fep_first_word_of(uint64_t lines) {
  return (size_t)__builtin_ctzl(lines) * FEP_LINE_WORDS;
}
uint64_t __fep_compare_page(const void *page, const void *copy);

// These take the context that a signal's handler is given.
uint64_t __fep_stack_pointer(const void *context);
// Whether the instruction that faulted at `address` touches nothing else of
// that page that is more than a line away.
bool __fep_is_narrow_access(const void *context, uint64_t address);
// Whether SIGTRAP is to follow the next instruction.
void __fep_trace(void *context, bool is_on);
// Sends the system call that raised SIGSYS to `__fep_on_system_call`.
void __fep_redirect_call(void *context);
// Does the same, and spares that instruction the signal from now on, if it
// safely can. `serial` counts the times that it could.
bool __fep_patch_call(void *context, unsigned serial);

#endif
