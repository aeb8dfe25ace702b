// What `fep` tells a process in variables, for one that has lost them. See
// stub.h.

#ifndef FEP_RUNTIME_BEACON_H
#define FEP_RUNTIME_BEACON_H

// Each gives null if there is none, or if `fep` did not start the process.

// The exchange folder.
const char *__fep_folder_by_beacon(void);
// The witness of the nearest ancestor that has one.
const char *__fep_witness_by_beacon(void);

#endif
