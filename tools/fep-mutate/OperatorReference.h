// The reference of the mutation operators.

#ifndef FEP_TOOLS_FEP_MUTATE_OPERATORREFERENCE_H
#define FEP_TOOLS_FEP_MUTATE_OPERATORREFERENCE_H

#include "model/Operator.h"
#include "support/Format.h"

namespace fep {

void printOperators(llvm::raw_ostream &OS, Format As,
                    llvm::ArrayRef<Operator> Operators);

} // namespace fep

#endif
