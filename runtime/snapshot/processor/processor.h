// How control passes between the program and the engine. Like the rest of this
// folder, it is for x86-64. The engine's other folders name no register and no
// instruction.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_PROCESSOR_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_PROCESSOR_H

#include "contract/abi.h"
#include "runtime/machine.h"
#include "runtime/snapshot/processor/addresses.h"
#include <stddef.h>

// The top of the program's stack while the program waits for the engine. The
// program's registers are saved there.
struct fep_frame;

// The program's ways into the engine, in entries.S. Each changes to the
// engine's stack, and calls the `__fep_on_` function that has its name.
uint32_t __fep_enter_visit(struct fep_unit *unit, uint32_t site,
                           uint64_t *operands);
void __fep_enter_refuel(void);
void __fep_enter_leave(struct fep_unit *unit, uint32_t site);
void __fep_enter_origin(void);
// C cannot call this one: it takes the registers of a system call.
__attribute__((visibility("hidden"))) void __fep_enter_system_call(void);
// Calls `function` on the engine's stack.
void __fep_enter(void (*function)(void *), void *argument);

// core/runs.c defines these three.
uint32_t __fep_on_visit(struct fep_unit *unit, uint32_t site,
                        uint64_t *operands, struct fep_frame *frame);
void __fep_on_refuel(const struct fep_frame *frame);
void __fep_on_leave(struct fep_unit *unit, uint32_t site,
                    const struct fep_frame *frame);

// search/search.c defines it.
_Noreturn void __fep_on_origin(struct fep_frame *frame);

// A system call that the program is making. The program goes on at `next`, with
// the stack pointer `stack`.
struct fep_call {
  uint64_t arguments[6];
  uint64_t next, stack;
};

// kernel/system_calls.c defines it.
long __fep_on_system_call(long number, struct fep_call *call);

// The call of a signal's handler, on the program's stack. The rest is for when
// the handler has returned.
struct fep_handler_frame {
  uint64_t handler, signal;
  uint64_t result; // Of the system call that it follows.
  uint64_t next, stack, mask;
};

// How much of the stack the call takes, below its frame.
enum { FEP_HANDLER_ROOM = 1024 };

static inline struct fep_handler_frame *
fep_handler_frame_below(uint64_t stack) {
  enum { RED_ZONE = 128, ALIGNMENT = 16 };
  return (struct fep_handler_frame *)((stack - RED_ZONE -
                                       sizeof(struct fep_handler_frame)) &
                                      -(uint64_t)ALIGNMENT);
}

// The program goes on here with such a frame as its stack. That calls the
// handler, and then makes the call `rt_sigreturn` with the same stack.
__attribute__((visibility("hidden"))) void __fep_call_handler(void);
_Noreturn void __fep_jump_to_handler(struct fep_handler_frame *frame);

// The modes and flags of both floating-point units.
struct fep_float_state {
  uint32_t x87[7];
  uint32_t sse;
};

_Static_assert(offsetof(struct fep_float_state, sse) == 28,
               "SSE_STATUS in entries.S");

static inline void fep_save_float_state(struct fep_float_state *state) {
  __asm__ volatile("fnstenv %0" : "=m"(state->x87));
  // That instruction also masks every exception, which this one undoes.
  __asm__ volatile("fldcw %0" ::"m"(state->x87));
  state->sse = fep_float_status();
}

// The x87's rounding mode, which is the one that `printf` goes by.
static inline uint8_t fep_rounding_mode(void) {
  uint16_t control;
  __asm__ volatile("fnstcw %0" : "=m"(control));
  return control >> 10 & 3;
}

// The modes and flags that a program can ask for, of both units, in one number.
static inline uint64_t fep_float_modes(void) {
  uint16_t flags;
  __asm__ volatile("fnstsw %0" : "=a"(flags));
  return (uint64_t)fep_float_status() << 8 | (flags & 0x3f) << 2 |
         fep_rounding_mode();
}

// Lets the program go on: the entry that made `frame` returns `value`.
_Noreturn void __fep_resume(struct fep_frame *frame, uint32_t value,
                            const struct fep_float_state *state);

// In the functions below, `context` is a signal handler's third argument.

uint64_t __fep_stack_pointer(const void *context);

// Whether the instruction that faulted at `address` touches nothing else of
// that page that is more than a line away.
bool __fep_is_narrow_access(const void *context, uint64_t address);

// Sets whether SIGTRAP is to follow the next instruction.
void __fep_trace(void *context, bool is_on);

// Sends the system call that raised SIGSYS to `__fep_on_system_call`.
void __fep_redirect_call(void *context);

// Sends the call there too, by rewriting its instruction, so that it raises no
// signal from now on. Returns false if that cannot be done safely. `serial` is
// the number of patches that have been made.
bool __fep_patch_call(void *context, unsigned serial);

#endif
