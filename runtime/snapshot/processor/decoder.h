// What the engine needs to know of the program's instructions. It is no full
// decoder: each function reads only the first bytes of the instruction at
// `code`.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_DECODER_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether the instruction touches at most 64 adjacent bytes of memory, apart
// from what it pushes or pops. False is the safe answer, and some instructions
// get it only because they share an opcode with a wide one.
bool __fep_is_narrow_instruction(const uint8_t *code);

// libc follows a system call with `cmp $-4096` on rax or eax, to see whether
// the call failed. Returns the length of that check, or 0 for any other
// instruction.
size_t __fep_error_check_length(const uint8_t *code);

#endif
