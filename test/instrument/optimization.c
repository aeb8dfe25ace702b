// -O reaches both the preprocessor and the optimizer, and changes no verdict.
//
// RUN: %{scratch} && export FEP_OPERATORS=OAAN,ORRN,SSDL
// RUN: fep-instrument -O0 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=O0
// RUN: fep-instrument -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=O2
// O0: @optimized = {{.*}} i32 0
// O0: optnone
// O2: @optimized = {{.*}} i32 1
// O2-NOT: optnone
// O2: define {{.*}} @main(
//
// RUN: fep-instrument -O0 %s -o slow && fep run --program slow %{one-test}
// RUN: %{cells} > slow.cells
// RUN: fep-instrument -O2 -g %s -o fast && fep run --program fast %{one-test}
// RUN: %{cells} | diff slow.cells -

#ifdef __OPTIMIZE__
int optimized = 1;
#else
int optimized = 0;
#endif

int main(void) {
  unsigned sum = 0;
  for (unsigned i = 1; i < 5; i++)
    sum = sum + i;
  return sum;
}
