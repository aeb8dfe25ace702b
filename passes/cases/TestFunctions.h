// Finds the cases of a harness that fep does not know by name: a `main` that
// calls `test_a(); test_b();`, a table of functions, minunit, acutest or CUnit.
//
// A *test function* is used in one place at most, has no parameters or has
// "test" in its name, and can fail in a way that fep sees: by not returning, or
// with one of the signs of FailureSigns.h. The runtime is told of each call of
// such a function. Suites and some helpers have that shape too, so
// lib/run/InferredCases.h chooses among the calls once it has seen them nest.

#ifndef FEP_PASSES_CASES_TESTFUNCTIONS_H
#define FEP_PASSES_CASES_TESTFUNCTIONS_H

#include "llvm/IR/Module.h"

namespace fep {

void observeTestFunctions(llvm::Module &M);

} // namespace fep

#endif
