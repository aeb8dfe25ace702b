// The constants that a builtin needs stay as they are.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} && %{verified}

int main(int argc, char **argv) {
  return __builtin_fpclassify(1, 2, 3, 4, 5, argc + 0.5);
}
