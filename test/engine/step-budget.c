// A mutant that is slow but right is killed or not by its steps alone. Its last
// try has 300 times the floor, or 10 times the factor.
//
// RUN: %{scratch}
// DEFINE: %{run} = %{all-engines} %s %{one-test} --operators OLLN
// RUN: %{run} --step-factor 1 --step-floor 16 | grep 'T$'
// RUN: %{run} --step-factor 1 --step-floor 17 | grep '0$'
// RUN: %{run} --step-floor 1 --step-factor 6 | grep '0$'

int main(int argc, char **argv) {
  const int rounds = argc && argv[1] ? 5000 : 100;
  for (int i = 0; i < rounds; i++) {
  }
}
