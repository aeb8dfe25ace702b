// A plan gives the effect that the variants would, for every type and operator.
//
// RUN: %{scratch}
// RUN: %{any-shortcuts} plans %s %{one-test} --functions turn --operators all \
// RUN:   --sample 6000 > cells
// RUN: grep -q ' 0$' cells && grep -q ' D$' cells && grep -q ' C$' cells

#include <stdio.h>

struct pair {
  short low;
  long high;
} pairs[2] = {{3, 40}, {-5, 600}};
unsigned char byte = 200;
float ratio = 1.5F;

static int twice(int n) { return 2 * n; }

// Only the last turn counts, so most mutants come here many times unseen.
static long turn(int i, unsigned wide, double real, const struct pair *p) {
  int sum = i * 3 + byte;
  sum -= p && p->low > i ? twice(i) : i % 5;
  wide = (wide >> 2) + (i & 6);
  real = real / 4 - i * ratio;
  sum += !real || wide < 9;
  sum++;
  return sum + (long)wide + (real > -20) + (p ? p->high / (i + 1) : 0);
}

int main(void) {
  long last = 0;
  for (int i = 0; i < 12; i++)
    last = turn(i, 77, 2.5, i == 9 ? NULL : &pairs[i % 2]);
  printf("%ld\n", last);
}
