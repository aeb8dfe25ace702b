// How `fep` tells the pass to spend time on a program that is quick to compile.

#ifndef FEP_CONTRACT_OPTIMIZING_H
#define FEP_CONTRACT_OPTIMIZING_H

// If this variable is set, schemas and recorders are optimized like other code.
#define FEP_OPTIMIZE_VARIABLE "FEP_OPTIMIZES_SCHEMAS"

#endif
