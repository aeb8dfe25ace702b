// A scalar reference becomes each constant that its type requires.
//
// RUN: %{lists CRCR}
// RUN: %{runs CRCR}

#include <show.h>

enum level { LOW, HIGH };

void integers(int n, long l, enum level e, unsigned u, char c, _Bool yes) {
  show(n);   // `n` => `0` `1` `-1` `0x7fffffff` `0x80000000`
  show(l);   // `l` => `0` `1` `-1` `0x7fffffff` `0x80000000`
  show(e);   // `e` => `0` `1` `-1` `0x7fffffff` `0x80000000`
  show(u);   // `u` => `0` `1` `0xffffffff`
  show(c);   // `c` => `0` `1` `(char)-1` `'\177'` `'\377'`
  show(yes); // `yes` => `0` (killed) `1` (survived)
}

struct bits {
  int small : 4;
  unsigned flags : 3;
};

void others(double x, struct bits s, int *p) {
  show(x); // `x` => `0.0` `1.0` `-1.0` `1e11` `-1e11` `1e-9` `-1e-9`

  // A bit-field's limits follow its width.
  show(s.small); // `s.small` => `0` `1` `-1` `7` `-8`
  show(s.flags); // `s.flags` => `0` `1` `7`

  show(!p); // A pointer requires none.
  x = 2;    // A target is not read.
}

int main(void) {
  integers(5, 6, HIGH, 7, 'a', 1);
  others(2.5, (struct bits){2, 3}, 0);
}
