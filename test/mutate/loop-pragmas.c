// A loop's pragma stays next to it in the schema, and goes with it in a mutant.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators SSDL -- -O2 && %{verified}

#define TIMES 2

int main(void) {
  int sum = 0;
  {
#pragma unroll TIMES
    for (int i = 0; i < 4; i++)
      sum += i;
  }
#pragma clang loop \
    unroll_count(TIMES)
  while (sum > 2)
    sum -= 2;
  return sum;
}
