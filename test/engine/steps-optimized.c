// Optimized code with no live mutant loses none of its callees' steps: these
// are 5,000 iterations, 500 calls and their 1,000 iterations.
//
// RUN: %{scratch}
// DEFINE: %{run} = %{all-engines} %s %{one-test} --operators OLLN
// RUN: %{run} --step-floor 6490 -- -O2 | grep 'T$'
// RUN: %{run} --step-floor 6510 -- -O2 | grep '0$'

static volatile int sink;

static void twice(void) {
  for (int i = 0; i < 2; i++)
    sink = i;
}

static void spin(int rounds) {
  for (int i = 0; i < rounds; i++)
    if (i % 10 == 0)
      twice();
}

int main(int argc, char **argv) { spin(argc && argv[1] ? 5000 : 10); }
