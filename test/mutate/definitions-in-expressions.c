// No mutant deletes the definition of a name that later code may use.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OODL,SSDL && %{verified}

int main(void) {
  int n = 1;
  n += sizeof(enum { TWO = 2 }) > 3;
  n += sizeof(struct pair { int a, b; });
  if (sizeof(enum { THREE = 3 }) > 1)
    n += THREE;
  return n + TWO + sizeof(struct pair);
}
