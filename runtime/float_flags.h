// Whether any code of the process can read the floating-point flags. Where none
// can, a variant that differs from the original only in those has not parted.

#ifndef FEP_RUNTIME_FLOAT_FLAGS_H
#define FEP_RUNTIME_FLOAT_FLAGS_H

#include "contract/stub.h"
#include <stdbool.h>

// Applies `F` to each function of libm that reads them.
#define FEP_FLAG_READERS(F)                                                    \
  F(fegetenv) F(fegetexceptflag) F(feholdexcept) F(fetestexcept) F(feupdateenv)

// Goes by what the loaded files import, and by the call below.
bool __fep_can_read_float_flags(void);

// For a reader that no import shows.
__attribute__((visibility("default"))) void
__fep_note_flag_reader(void) __asm__(FEP_NOTE_FLAG_READER);

#endif
