// An outcome as the reply of a job. The form is not for keeping.

#ifndef FEP_EXECUTE_OUTCOMEENCODING_H
#define FEP_EXECUTE_OUTCOMEENCODING_H

#include "execute/Sandbox.h"

namespace fep {

/// Passes an error on, so that a job can return `encodeOutcome(Box.run(...))`.
llvm::Expected<std::string> encodeOutcome(llvm::Expected<Outcome> Result);
Outcome decodeOutcome(llvm::StringRef Encoded);

} // namespace fep

#endif
