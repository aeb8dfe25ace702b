// Every kind of endless mutant spends its steps, even where the optimizer may
// assume that a loop ends.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators OLLN -- -O2 | FileCheck %s
// CHECK-COUNT-3: [OLLN] T{{$}}

int yes = 1, no;

static void recurse(void) {
  if (yes && no)
    recurse();
}

int main(void) {
  while (yes && no) {
  }
again:
  if (yes && no)
    goto again;
  recurse();
}
