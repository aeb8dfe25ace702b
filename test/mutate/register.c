// The schema drops `register`, even where it is all that makes a declaration.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OAAN -- -std=gnu89 && %{verified}

typedef long wide;

twice(n) register n; { return n << 1; }

main() {
  register i = 1, *p = 0;
  register unsigned u = 2;
  const register c = 3;
  register (parenthesized) = 4;
  register wide w = 5;
  return twice(i) + (!p ^ u ^ c ^ parenthesized ^ w);
}
