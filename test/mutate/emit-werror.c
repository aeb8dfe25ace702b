// A mutant may leave a name unused or a result missing. It still compiles with
// flags that make every warning an error.
//
// RUN: %{scratch}
// DEFINE: %{flags} = -std=c99 -Wall -Wextra -pedantic-errors -Werror
// RUN: %clang -fsyntax-only %{flags} %s
// RUN: fep-mutate %s --operators SSDL,ORRN --emit out -- %{flags}
// RUN: %clang -fsyntax-only %{flags} out/*/*.c

int is_empty(unsigned size) { return size == 0; }
