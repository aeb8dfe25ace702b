// A loop made of longjmp takes steps, so a budget ends it and not the clock.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OCNG
// RUN: fep export tests --format json | jq -e '.tests[0].steps > 100'

#include <setjmp.h>

static jmp_buf again;
static int trips;

int main(void) {
  setjmp(again);
  if (++trips < 100)
    longjmp(again, 1);
  return trips;
}
