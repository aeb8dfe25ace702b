// Clang rejects `goto *p` in a function that takes no label's address, as a
// mutant that deletes the only `&&label` would be.
//
// RUN: %{scratch}
// RUN: fep-mutate %s --operators SSDL,STRP --emit out > list
// RUN: grep -F "'next = &&done;' becomes" list | count 2
// RUN: %clang -fsyntax-only out/*/*.c
// RUN: fep run %s %{one-test} --operators STRP && %{verified}

int main(void) {
  void *next = 0;
  next = &&done;
  goto *next;
  return 1;
done:
  return 0;
}
