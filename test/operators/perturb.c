// What a statement sets gets other values. This operator is in no set.
//
// RUN: %{lists perturb}
// RUN: fep run %{one-test} --operators perturb --exclude-functions main \
// RUN:   prog.c -- -isystem %S/Inputs
// RUN: %{verified}
//
// The values depend on the seed alone.
// DEFINE: %{list} = fep-mutate prog.c --operators perturb
// RUN: %{list} -- -isystem %S/Inputs > first
// RUN: %{list} -- -isystem %S/Inputs -O2 | diff - first
// RUN: %{list} --seed 1 -- -isystem %S/Inputs | not diff -q - first
// RUN: fep-mutate prog.c --operators all -- -isystem %S/Inputs | not grep perturb

#include <show.h>
#include <stddef.h>

struct flags {
  unsigned on : 1;
};

static void keep(const int *p) { (void)p; }

_Bool f(int *p, struct flags *s, void (*call)(const int *)) {
  double x = 0; // `x` => `(x) * ...` `(x) * ...` `(x) * ...`
                // `x` => `(x) * ...` `(x) * ...`
  long n;
  n = *p; // `n` => `(n) ^ ...` `(n) ^ ...` `(n) ^ ...` `(n) ^ ...` `(n) ^ ...`

  // A value stays within its type.
  s->on += 1;       // `s->on` => `(s->on) ^ 1`
  const _Bool b = x; // `b` => `(b) == 0`

  // A condition sets the place where the program goes on.
  if (n > 9) // `n > 9` => `(n > 9) == 0`
    p = NULL; // `p` => `(p) ? NULL : invalid`

  // A call that stands alone sets its parameters.
  keep(p); // `p` => `(p) ? NULL : invalid`

  s++->on = 1; // `s` => `(s) ? NULL : invalid`, `s++->on` => `(s++->on) ^ 1`
  (--s)->on++; // `s` => `(s) ? NULL : invalid`

  struct flags copy = *s; // Neither a structure
  call = keep;            // nor a pointer to a function changes.
  return b || copy.on;    // `b || copy.on` => `(b || copy.on) == 0`
}

int main(void) {
  int n = 4;
  struct flags s[2] = {{0}, {0}};
  show(f(&n, s, keep));
}
