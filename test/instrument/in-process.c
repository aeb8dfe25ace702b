// fep-instrument compiles a schema with Clang's library. The object is the one
// that Clang's own program makes, which FEP_CLANG asks for.
//
// RUN: %{scratch}
// DEFINE: %{flags} =
// DEFINE: %{same} = fep-instrument %{flags} -c %s -o own.o && env FEP_CLANG=%clang fep-instrument %{flags} -c %s -o clang.o && cmp own.o clang.o
// RUN: %{same}
// REDEFINE: %{flags} = -O2 -fPIC -ffunction-sections
// RUN: %{same}
// REDEFINE: %{flags} = -O1 -fsanitize=address
// RUN: %{same}
//
// These are left to Clang's program.
// REDEFINE: %{flags} = -fno-integrated-as
// RUN: %{same}
// RUN: fep-instrument -ftime-trace -c %s -o traced.o && test -s traced.json
// RUN: fep-instrument -c %s -o - > piped.o && nm piped.o | grep 'T twice'

int twice(int n) { return n + n; }
