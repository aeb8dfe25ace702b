// A fork changes a process's ids, and what /proc and the cycle counter tell of
// it. So each forked group is shown the ids of the test's first process, and a
// group that asks /proc or the counter about itself goes to the exec engine.

#ifndef FEP_RUNTIME_FORK_IDENTITY_H
#define FEP_RUNTIME_FORK_IDENTITY_H

// Installs the signal handlers that do so. They get each system call that the
// filter does not allow, and answer it or refuse it.
void __fep_keep_identity(void);

#endif
