#include "report/Operators.h"

#include "report/Table.h"

namespace fep {

void printOperators(llvm::raw_ostream &OS, Format As,
                    llvm::ArrayRef<Operator> Operators) {
  Table Listing({"operator", "summary"});
  for (const Operator Op : Operators)
    Listing.add({name(Op), summary(Op)});
  Listing.print(OS, As, "operators");
}

} // namespace fep
