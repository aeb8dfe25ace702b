// Vectors and complex numbers get the operators that keep their type.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators ORRN,OAAN,OAAA,OARN && %{verified}
// RUN: fep export mutants --format json | jq -e '.mutants | length == 10'

#include <stdio.h>

typedef float pair __attribute__((vector_size(8)));

int main(void) {
  pair p = {8, 6}, q = {2, 3};
  _Complex double z = 4, w = 2;
  p -= q;
  q = p * q;
  z = z + w;
  printf("%g %g %d\n", q[0], __real__ z, z == w);
}
