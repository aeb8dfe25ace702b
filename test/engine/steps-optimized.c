// Optimized code with no live mutant loses none of its callees' steps: ten
// rounds take 13, and the mutant's last try has 300 times the floor, or 6,600.
//
// RUN: %{scratch}
// DEFINE: %{run} = %{all-engines} %s %{one-test} --operators OLLN
// RUN: %{run} --step-floor 22 -- -O2 -DROUNDS=5080 | grep 'T$'
// RUN: %{run} --step-floor 22 -- -O2 -DROUNDS=5070 | grep '0$'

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

int main(int argc, char **argv) { spin(argc && argv[1] ? ROUNDS : 10); }
