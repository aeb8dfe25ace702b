// RUN: fep-mutate %s --operators ORRN,OAAN,SSDL > %t
// RUN: fep-mutate %s --operators ORRN,OAAN,SSDL -- -O2 -std=c99 -DTRACE > %t.traced
// RUN: not diff %t %t.traced
// RUN: not grep -vxFf %t.traced %t
//
// Nor do they depend on the other operators.
// RUN: fep-mutate %s --operators OAAN > %t.alone
// RUN: grep OAAN %t | diff - %t.alone

void trace(int);

int half(int n) {
#ifdef TRACE
  trace(n + 1);
#endif
  return n > 0 ? n / 2 : 0;
}
