// Gives the program an input of a search. Its files exist only in the modelled
// kernel.

#ifndef FEP_RUNTIME_SNAPSHOT_SEARCH_INPUTS_H
#define FEP_RUNTIME_SNAPSHOT_SEARCH_INPUTS_H

#include "contract/search.h"

// Doubts the run if a file cannot be made.
void __fep_present_input(const struct fep_part *first);

const struct fep_part *__fep_input_after(const struct fep_part *first);

#endif
