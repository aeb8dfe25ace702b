// A statement expression keeps its value, even with semicolons after it.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators SSDL,STRP && %{verified}
// RUN: fep export tests --format json | jq -e '.tests[0].exit_code == 7'

int main(void) {
  int n = 2;
#if __clang_major__ < 22
  return ({ n++; n; }) + ({ 4;; });
#else // The last one would have no value.
  return ({ n++; n; }) + (({ n;; }), 4);
#endif
}
