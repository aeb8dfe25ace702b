// Each emitted file compiles with the original's flags, and keeps every line at
// its number, even where an edit spans lines or reaches into a macro.
//
// RUN: %{scratch}
// RUN: fep-mutate %s --operators SSDL,STRP,OLLN --emit out -- -DLIMIT=3
// RUN: %clang -fsyntax-only -DLIMIT=3 out/*/*.c

#define WITHIN(x, low, high)                                                   \
  ((x) >= (low) && (x) <= (high))

void note(int, int);

void check(int n) {
  if (WITHIN(n,
             0,
             LIMIT)) {
#if LIMIT > 2
    note(n,
         1);
#endif
  }
}
_Static_assert(__LINE__ == 23, "lines keep their numbers");
