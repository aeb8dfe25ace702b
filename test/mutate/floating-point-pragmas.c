// Such a pragma must come first in its block, in the schema and in a mutant.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators SSDL && %{verified}

int main(void) {
#pragma STDC FP_CONTRACT OFF
  double x = 1.5;
  if (x > 1) {
#pragma clang fp reassociate(off)
    x = x * x + 1;
  }
  return x;
}
