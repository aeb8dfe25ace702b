// The reference of the mutation operators.

#ifndef FEP_REPORT_TEXT_OPERATORS_H
#define FEP_REPORT_TEXT_OPERATORS_H

#include "model/Operator.h"
#include "support/Format.h"

namespace fep {

void printOperators(llvm::raw_ostream &OS, Format As,
                    llvm::ArrayRef<Operator> Operators);

} // namespace fep

#endif
