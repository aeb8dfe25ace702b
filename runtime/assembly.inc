// What every assembly file of the runtime starts with.

// Without this section, the linker would ask for an executable stack.
.section .note.GNU-stack, "", @progbits
.text

// A label that the runtime's other files can name, and the program cannot.
.macro LABEL name
  .globl \name
  .hidden \name
\name:
.endm

.macro FUNCTION name
  .type \name, @function
  .p2align 4
  LABEL \name
.endm

.macro END name
  .size \name, . - \name
.endm
