// Whether any code of the process can read the floating-point flags. If no code
// can, a variant that differs from the original only in those flags has not
// parted.

#ifndef FEP_RUNTIME_FLOAT_FLAGS_H
#define FEP_RUNTIME_FLOAT_FLAGS_H

#include "contract/stub.h"
#include <stdbool.h>

// Applies `F` to each function of libm that reads the flags.
#define FEP_FLAG_READERS(F)                                                    \
  F(fegetenv) F(fegetexceptflag) F(feholdexcept) F(fetestexcept) F(feupdateenv)

// It goes by what the loaded files import, and by `__fep_note_flag_reader`.
bool __fep_can_read_float_flags(void);

// Tells the runtime of code that reads the flags, where no import shows it:
// inline assembly, an intrinsic, or a static link.
__attribute__((visibility("default"))) void
__fep_note_flag_reader(void) __asm__(FEP_NOTE_FLAG_READER);

#endif
