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
  /// Flags for this parse alone, such as those that write a dependency file.
  std::vector<std::string> ExtraFlags;
  Choice Wanted;
  bool WantsSchema = false;
  /// Where the schema is to say that its tables are.
  std::string TablesPath = {};
};

struct MutatedUnit {
  Unit Description;
  /// Preprocessed C for the pass.
  std::string Schema = {};
  /// The bytes that the pass expects at `MutationRequest::TablesPath`.
  std::string Tables = {};
};

/// Parses the file and makes its mutants. The compiler's own messages go to
/// standard error. Fails with bad input if the file has more mutants than the
/// limit and `Choice::RefusesPastLimit` is set.
llvm::Expected<MutatedUnit> mutateFile(const MutationRequest &Request);

} // namespace fep

#endif
