// The steps from a parsed unit to its mutants and their schema.

#ifndef FEP_MUTATE_UNITBUILDER_H
#define FEP_MUTATE_UNITBUILDER_H

#include "mutate/Frontend.h"
#include "mutate/syntax/Inclusions.h"
#include "mutate/syntax/Tokens.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace fep {

llvm::Expected<MutatedUnit> buildUnit(const MutationRequest &Request,
                                      const clang::ASTContext &Context,
                                      Tokens &Stream, const Inclusions &Files);

} // namespace fep

#endif
