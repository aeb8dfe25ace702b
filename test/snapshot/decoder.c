// The decoder knows which instructions touch much memory, and finds libc's check
// of a system call's result. The assembler encodes each example, so the test
// shares no opcode with the decoder.
//
// RUN: %clang -I %checkout %s %checkout/runtime/snapshot/processor/decoder.c -o %t
// RUN: %t

#include "runtime/snapshot/processor/decoder.h"
#include <stdio.h>

// Each example makes one of these. Its instruction is never run.
struct example {
  uint8_t is_narrow, is_error_check, length;
  uint8_t code[29];
  char text[96];
};

#define EXAMPLE(is_narrow, is_error_check, text)                               \
  __asm__(".pushsection examples, \"a\"\n"                                     \
          ".byte " #is_narrow ", " #is_error_check ", 2f - 1f\n"               \
          "1: " text "\n"                                                      \
          "2: .balign 32\n"                                                    \
          ".asciz \"" text "\"\n"                                              \
          ".balign 128\n"                                                      \
          ".popsection")
#define NARROW(text) EXAMPLE(1, 0, text)
#define WIDE(text) EXAMPLE(0, 0, text)
#define ERROR_CHECK(text) EXAMPLE(1, 1, text)

NARROW("movb (%rdi), %al");
NARROW("movq %r9, 8(%r12, %rax, 8)");
NARROW("lock addw $1, %fs:(%edi)");
NARROW("movzbl (%rsi), %eax");
NARROW("movsd (%rdi), %xmm0");
NARROW("pshufb (%rdi), %xmm0");
NARROW("vpcmpeqb (%rdi), %ymm0, %ymm1");
NARROW("vpshufb (%r8), %ymm0, %ymm1");
NARROW("vmovdqu64 (%rdi), %zmm16");
NARROW("fldl (%rdi)");
NARROW("fstpl (%rdi)");
NARROW("fnstsw (%rdi)");
// These lie next to wide instructions in the table of opcodes.
NARROW("movabsl %eax, 0x1000");
NARROW("testb $1, %al");
NARROW("testl $1000, %eax");
NARROW("vpmaskmovd %ymm0, %ymm1, (%rdi)");
NARROW("vfmaddsub132ps (%rdi), %ymm0, %ymm1");
NARROW("vfmaddsub213ps (%rdi), %zmm0, %zmm1");
NARROW("vrcp14ps (%rdi), %zmm0");
// These have the opcode of a wide instruction, in another map.
NARROW("kmovq (%rdi), %k1");
NARROW("vblendvps %ymm2, (%rdi), %ymm0, %ymm1");
NARROW("psubb (%rdi), %xmm0");

WIDE("rep movsb");
WIDE("rep movsq");
WIDE("repe cmpsb");
WIDE("repe cmpsw");
WIDE("rep stosb");
WIDE("rep stosl");
WIDE("rep lodsb");
WIDE("rep lodsq");
WIDE("repne scasb");
WIDE("repne scasl");
// No prefix hides one.
WIDE("movsb %es:(%rsi), (%rdi)");
WIDE("movsb %cs:(%rsi), (%rdi)");
WIDE("movsb %ss:(%rsi), (%rdi)");
WIDE("ds movsb");
WIDE("movsb %fs:(%esi), (%edi)");
WIDE("movsb %gs:(%rsi), (%rdi)");
WIDE("lock cmpxchg16b (%r8, %r9)");

WIDE("fnsave (%rdi)");
WIDE("frstor 512(%r8)");
WIDE("fxsave (%rdi)");
WIDE("xrstor64 (%rdi)");
WIDE("xsavec (%rdi)");
WIDE("movdir64b (%rsi), %rdi");
WIDE("vpgatherdd %ymm2, (%rdi, %ymm1, 4), %ymm0");
WIDE("vgatherqpd %ymm2, (%r8, %ymm9, 8), %ymm0");
WIDE("vgatherqpd (%rdi, %zmm1, 8), %zmm16 {%k1}");
WIDE("vpscatterdd %zmm0, (%rdi, %zmm1, 4) {%k1}");
WIDE("vscatterqpd %zmm0, (%rdi, %zmm1, 8) {%k1}");
WIDE("tileloadd (%rdi, %rsi), %tmm0");
WIDE("tilestored %tmm0, (%rdi, %rsi)");
// The decoder gives up on both of APX's prefixes.
WIDE("movq (%r16), %rax");
WIDE("addq (%rdi), %rax, %rcx");

ERROR_CHECK("cmp $-4096, %rax");
ERROR_CHECK("cmp $-4096, %eax");
NARROW("cmp $-4095, %rax");
NARROW("cmp $0x7ffff000, %eax");
NARROW("cmp $-4096, %rdx");
NARROW("cmp $-4096, %ax");
NARROW("add $-4096, %rax");

extern const struct example __start_examples[], __stop_examples[];

int main(void) {
  int failures = __stop_examples - __start_examples < 50;
  for (const struct example *each = __start_examples; each < __stop_examples;
       each++)
    if (__fep_is_narrow_instruction(each->code) != each->is_narrow ||
        __fep_error_check_length(each->code) !=
            (each->is_error_check ? each->length : 0)) {
      printf("wrong for %s\n", each->text);
      failures++;
    }
  return failures != 0;
}
