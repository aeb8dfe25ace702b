// What lies just past the arguments does not depend on the user's environment.
//
// RUN: %{scratch}
// RUN: /usr/bin/env -i A=1 sh -c 'PATH=$0 fep run %s %{one-test}' %plugins/../../bin:/usr/bin
// RUN: /usr/bin/env -i LONGER=2 sh -c 'PATH=$0 fep verify' %plugins/../../bin:/usr/bin

#include <stdio.h>

int main(int argc, char **argv) {
  fwrite(argv[argc - 1], 1, 200, stdout);
}
