// dsa's mutants act at load, wherever the variable is and however it is read.
//
// RUN: %{scratch} && cp %s prog.c
// RUN: fep run prog.c %{one-test} --operators dsa -- -std=gnu17 && %{verified}
// RUN: fep export mutants --format json \
// RUN:   | jq -c '[.mutants[].status] | group_by(.) | map([.[0], length])' \
// RUN:   | FileCheck %s
// CHECK: {{\[}}["killed",28],["uncovered",2]]
//
// No statement owns them, so they are shown by their line.
// RUN: fep show prog.c:35 | FileCheck %s --check-prefix=LINE
// LINE: 4 mutants on this line, of which no test notices 2
//
// RUN: fep run prog.c %{one-test} --operators dsa --engine exec -- -O2 && %{verified}

#include <stdio.h>

struct __attribute__((packed)) mixed {
  char tag;
  unsigned : 3;
  int : 0;
  union {
    char byte;
    double real;
  };
  short rows[2][2];
};

static const int folded = 1, table[] = {[2] = 7, 8};
static const int *const route = &table[2];
struct mixed shared = {'a', .real = 2.5, .rows = {{1}, {[1] = -4}}};
static const float scale = {1.0f / 4};
_Atomic long counter = 1L << 40;
enum level { LOW, HIGH } level = HIGH;
static int early = 3, never_read = 9;

static int seen;
__attribute__((constructor(101))) static void first(void) { seen = early; }

static int next(void) {
  static int calls = 10;
  static const unsigned char steps[] = {3, 5};
  return calls += steps[calls % 2];
}

int main(void) {
  int copy[] = {folded, table[3]};
  printf("%s\n", folded == 1 ? "one" : "other");
  if (*route == 7)
    printf("%zu %d\n", sizeof table, copy[1]);
  printf("%c %g %d %d\n", shared.tag, shared.real, shared.rows[0][0],
         shared.rows[1][1]);
  printf("%g %ld %d %d\n", scale, counter, level, seen);
  printf("%d\n", next());
  printf("%d\n", next());
}
