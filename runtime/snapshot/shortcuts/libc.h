// Tells libc's functions from those that a program puts in their place.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_LIBC_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_LIBC_H

#include <stdbool.h>
#include <stdio.h>

// glibc's own names for `printf` and `fprintf`. They still lead to glibc in a
// program that defines those functions itself.
#define OF_LIBC __attribute__((weak, visibility("default")))
OF_LIBC int _IO_printf(const char *format, ...);
OF_LIBC int _IO_fprintf(FILE *stream, const char *format, ...);

// Returns false if `function` is the program's own, a wrapper, or of unknown
// origin.
bool __fep_is_string_function_of_libc(const void *function);

#endif
