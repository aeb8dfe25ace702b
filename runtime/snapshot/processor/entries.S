// The ways from the program into the engine, and back. processor.h declares
// them.
//
// The engine always starts afresh at the top of its own stack, so nothing there
// needs saving at a split. What the program needs to go on is on the program's
// stack, which snapshots hold.

#include "runtime/assembly.inc"
#include "runtime/snapshot/processor/addresses.h"
#include <asm/unistd.h>

// Pushes the registers that a call must preserve, which makes a `fep_frame`.
// Leaves the frame's address in rbx and in `frame`, and changes stacks.
.macro TO_ENGINE frame
  .irp r, rbx, rbp, r12, r13, r14, r15
    push %\r
  .endr
  mov %rsp, %\frame
  mov %rsp, %rbx
  movabs $FEP_ENGINE_BASE, %rsp
.endm

// Returns eax to the program, through the frame at rbx. The other registers are
// cleared, since none may be left pointing into the engine.
.macro TO_PROGRAM
  mov %rbx, %rsp
  .irp r, r15, r14, r13, r12, rbp, rbx
    pop %\r
  .endr
  .irp r, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
    xor %\r, %\r
  .endr
  mov %eax, %eax
  ret
.endm

// `frame` is the register of the handler's last argument.
.macro ENTRY name, handler, frame
FUNCTION \name
  TO_ENGINE \frame
  call \handler
  TO_PROGRAM
END \name
.endm

ENTRY __fep_enter_visit, __fep_on_visit, rcx
ENTRY __fep_enter_refuel, __fep_on_refuel, rdi
ENTRY __fep_enter_leave, __fep_on_leave, rdx
ENTRY __fep_enter_origin, __fep_on_origin, rdi

FUNCTION __fep_enter
  TO_ENGINE rax
  xchg %rdi, %rsi
  call *%rsi
  TO_PROGRAM
END __fep_enter

// The offset of `sse` in `fep_float_state`.
.set SSE_STATUS, 28

FUNCTION __fep_resume
  fldenv (%rdx)
  ldmxcsr SSE_STATUS(%rdx)
  mov %rdi, %rbx
  mov %esi, %eax
  TO_PROGRAM
END __fep_resume

.set VECTOR_SIZE, 16
.set VECTOR_COUNT, 16

// Stands in for the instruction `syscall`. Like the instruction, it keeps the
// registers other than rax, rcx and r11, and leaves the program's stack alone.
// It goes back to the address in rcx.
FUNCTION __fep_enter_system_call
  mov %rsp, %r11
  movabs $FEP_ENGINE_BASE, %rsp
  // These make a `fep_call`.
  .irp r, r11, rcx, r9, r8, r10, rdx, rsi, rdi
    push %\r
  .endr
  mov %rax, %rdi
  mov %rsp, %rsi
  sub $VECTOR_SIZE * VECTOR_COUNT, %rsp
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movaps %xmm\n, VECTOR_SIZE * \n(%rsp)
  .endr
  cld
  call __fep_on_system_call
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movaps VECTOR_SIZE * \n(%rsp), %xmm\n
  .endr
  add $VECTOR_SIZE * VECTOR_COUNT, %rsp
  .irp r, rdi, rsi, rdx, r10, r8, r9, rcx, r11
    pop %\r
  .endr
  mov %r11, %rsp
  jmp *%rcx
END __fep_enter_system_call

// The offsets in `fep_handler_frame`.
.set HANDLER, 0
.set SIGNAL, 8
.set RESULT, 16

.set FLOAT_STATE_SIZE, 512
.set SAVED_SIZE, 6 * 8 + FLOAT_STATE_SIZE
.set DEFAULT_SSE_STATUS, 0x1f80

FUNCTION __fep_jump_to_handler
  mov %rdi, %rsp
  .irp r, eax, ebx, ecx, edx, esi, edi, ebp, r8d, r9d, r10d, r11d, r12d, r13d, r14d, r15d
    xor %\r, %\r
  .endr
  jmp __fep_call_handler
END __fep_jump_to_handler

// Keeps the registers that a system call must keep and a function need not. As
// under Linux, the handler starts with the default floating-point modes.
FUNCTION __fep_call_handler
  mov %rax, RESULT(%rsp)
  .irp r, rdi, rsi, rdx, r8, r9, r10
    push %\r
  .endr
  sub $FLOAT_STATE_SIZE, %rsp
  fxsave64 (%rsp)
  fninit
  push $DEFAULT_SSE_STATUS
  ldmxcsr (%rsp)
  pop %rax
  mov SAVED_SIZE + SIGNAL(%rsp), %edi
  movabs $FEP_UNTOLD_PAGE, %rsi
  mov %rsi, %rdx
  xor %eax, %eax
  call *SAVED_SIZE + HANDLER(%rsp)
  fxrstor64 (%rsp)
  add $FLOAT_STATE_SIZE, %rsp
  .irp r, r10, r9, r8, rdx, rsi, rdi
    pop %\r
  .endr
  mov $__NR_rt_sigreturn, %eax
  jmp __fep_enter_system_call
END __fep_call_handler
