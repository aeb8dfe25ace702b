// `fep show` gives what a test of uncovered code needs: that code, and the way
// into it.
//
// RUN: %{scratch} && cp %s p.c
// RUN: fep run p.c %{one-test} --operators OAAN
// RUN: fep show p.c:%(line+4) | FileCheck %s --check-prefix=UNCALLED --match-full-lines
// RUN: fep show ./p.c:%(line+8) | FileCheck %s --check-prefix=GUARDED --match-full-lines

static int twice(int number) {
  return number + number;
}

int main(int count, char **words) {
  if (count > 5) {
    count = twice(count) + 1;
    count = count * 3;
  }
  return count - count;
}

// UNCALLED:     Used at p.c:15:5
// GUARDED-NOT:  Used at{{.*}}
// GUARDED:      14 |   if (count > 5) {
// GUARDED-NEXT: 15 !     count = twice(count) + 1;
// GUARDED-NEXT: 16 !     count = count * 3;
// GUARDED-NEXT: 17 |   }
