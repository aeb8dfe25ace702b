// Digests a unit's definitions, for comparing it with another build's.

#ifndef FEP_MUTATE_DIGESTS_H
#define FEP_MUTATE_DIGESTS_H

#include "model/Image.h"
#include "mutate/Frontend.h"
#include "mutate/syntax/Inclusions.h"
#include "mutate/syntax/Tokens.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace fep {

UnitDigests digestUnit(const MutationRequest &Request,
                       const clang::ASTContext &Context, const Tokens &Stream,
                       const Inclusions &Files);

} // namespace fep

#endif
