// An outcome as the reply of a job. The form is not for keeping.

#ifndef FEP_SANDBOX_OUTCOMEENCODING_H
#define FEP_SANDBOX_OUTCOMEENCODING_H

#include "sandbox/Sandbox.h"

namespace fep {

/// Passes an error on, so that a job can return `encodeOutcome(Box.run(...))`.
llvm::Expected<std::string> encodeOutcome(llvm::Expected<Outcome> Result);
Outcome decodeOutcome(llvm::StringRef Encoded);

} // namespace fep

#endif
