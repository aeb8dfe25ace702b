// Each copy has a path of its own, so a test that prints it would kill every
// mutant. It is set aside instead.
//
// RUN: %{scratch} && printf '%%s\n' plain folder temporary > pool
// RUN: env FEP_SANDBOX=copy fep run %s --tests pool --operators OAAN -j2
// RUN: %{cells} | grep -c ' 0--$' | grep -x 4

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int unused;

int main(int argc, char **argv) {
  unused = argc + 3;
  if (*argv[1] != 'p')
    puts(*argv[1] == 'f' ? getcwd(NULL, 0) : getenv("TMPDIR"));
}
