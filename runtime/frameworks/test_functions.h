// Observes the calls of the functions that passes/cases/TestFunctions.h takes
// for tests. A history has them all, and `fep` then chooses which are cases.

#ifndef FEP_RUNTIME_FRAMEWORKS_TEST_FUNCTIONS_H
#define FEP_RUNTIME_FRAMEWORKS_TEST_FUNCTIONS_H

// Call it once a framework announces cases in this process. Its test functions
// are then no cases of their own.
void __fep_ignore_test_functions(void);

#endif
