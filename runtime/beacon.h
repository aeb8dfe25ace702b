// `fep` gives a process two paths in environment variables. These functions
// find the paths by the beacon, in a process whose environment a test has
// cleared. See contract/stub.h.

#ifndef FEP_RUNTIME_BEACON_H
#define FEP_RUNTIME_BEACON_H

// Each returns null if there is no such path, or if `fep` did not start the
// process.

// The exchange folder.
const char *__fep_folder_by_beacon(void);
// The witness file, from the nearest ancestor that still has
// FEP_WITNESS_VARIABLE.
const char *__fep_witness_by_beacon(void);

#endif
