// A mutant of root's has none of root's privileges over the machine, and an
// original that needs one stops the run.
//
// REQUIRES: can-become-nobody, namespaces, landlock
// RUN: %{scratch} && echo '< /dev/null' > pool
// RUN: %{both-modes} %s --tests pool --operators OLLN | grep 'OLLN] 0$'
// RUN: echo really > pool
// RUN: %{exits 3} fep run %s --tests pool --operators OLLN \
// RUN:   | grep "the sandbox keeps test 't1' from changing its root folder"

#include <unistd.h>

int main(int argc, char **argv) {
  if (argc > 0 && argc > 1)
    return chroot(".") == 0;
}
