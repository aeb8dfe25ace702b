// A mutant that runs off the end of a global does not switch itself off.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators scr --lines 14 && %{verified}
// RUN: fep export mutants --format json | jq -e '[.mutants[] \
// RUN:   | select(.original == "80") | .status] == ["killed"]'

#include <stdio.h>

char buffer[81];

int main(void) {
  int i = 0;
  while (i <= 80)
    buffer[i++] = 0;
  puts("cleared");
}
