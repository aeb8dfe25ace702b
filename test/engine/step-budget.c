// A mutant that is slow but right is killed or not by its steps alone.
//
// RUN: %{scratch}
// DEFINE: %{run} = %{all-engines} %s %{one-test} --operators OLLN
// RUN: %{run} --step-floor 4990 | grep 'T$'
// RUN: %{run} --step-floor 5010 | grep '0$'
// RUN: %{run} --step-floor 1 --step-factor 60 | grep '0$'

int main(int argc, char **argv) {
  const int rounds = argc && argv[1] ? 5000 : 100;
  for (int i = 0; i < rounds; i++) {
  }
}
