// A statement is deleted.
//
// RUN: %{lists SSDL}
// RUN: %{runs SSDL}

#include <show.h>

void f(int n) {                 // `{...}` => `{}` (killed)
  int sum = 0;                  // A declaration is no statement.
  for (int i = 0; i < n; i++) { // `for ...` => `;`, `{...}` => `{}`
    sum += i;                   // `sum += i;` => `;` (killed)
    ;                           // It is empty already.
  }
  switch (sum) {                // `switch ...` => `;`
  case 3:                       // A label stays, as do a switch's own braces.
    show(sum);                  // `show(sum);` => `;` (killed)
  }
  int next = ({                 // A statement expression keeps its value.
    show(n);                    // `show(n);` => `;` (killed)
    sum + 1;
  });
}

// A label survives the code around it.
void jump(int n) { // `{...}` => `{}`
  goto inside;     // `goto inside;` => `;` (killed)
  if (n)           // `if ...` => `...` (killed)
  inside:
    show(n);       // `show(n);` => `;` (killed)
}

int main(void) {
  f(3);
  jump(0);
}
