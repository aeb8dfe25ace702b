// Parses a C file, and makes its mutants and their schema.

#ifndef FEP_MUTATE_FRONTEND_H
#define FEP_MUTATE_FRONTEND_H

#include "model/Choice.h"
#include "model/Unit.h"

namespace fep {

struct MutationRequest {
  /// The Clang whose headers and defaults the parse uses.
  std::string Compiler;
  Compilation Command;
  /// For this parse alone, such as the flags that write a dependency file.
  std::vector<std::string> ExtraFlags;
  Choice Wanted;
  bool WantsSchema = false;
};

struct MutatedUnit {
  Unit Description;
  /// Preprocessed C for the pass.
  std::string Schema;
};

/// The compiler's own messages go to standard error. It is bad input if the
/// file has more mutants than the limit and the choice refuses that.
llvm::Expected<MutatedUnit> mutateFile(const MutationRequest &Request);

} // namespace fep

#endif
