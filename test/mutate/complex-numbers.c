// The runtime has no complex numbers, so their operands keep their types.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators VLSR,VTWD,OAAN && %{verified}

int main(void) {
  int whole = 3;
  double real = 0.5;
  _Complex int z = whole;
  return __real__(z / whole) ? real : 9;
}
