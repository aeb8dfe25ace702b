// Shows every process of a test the identity of the first, which a fork would
// change: its ids, and what /proc and the cycle counter tell of it.

#ifndef FEP_RUNTIME_FORK_IDENTITY_H
#define FEP_RUNTIME_FORK_IDENTITY_H

// Answers the calls that the filter does not allow, or else refuses them.
void __fep_keep_identity(void);

#endif
