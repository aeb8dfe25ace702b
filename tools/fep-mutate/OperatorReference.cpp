#include "OperatorReference.h"

#include "support/Table.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

void printOperators(llvm::raw_ostream &OS, Format As,
                    llvm::ArrayRef<Operator> Operators) {
  Table Brief({"operator", "sets", "summary"});
  Table Full(
      {"operator", "sets", "aliases", "summary", "before", "after", "leaves"});
  for (const Operator Op : Operators) {
    const OperatorFacts &Facts = facts(Op);
    const std::string Sets = llvm::join(setsOf(Op), " ");
    Brief.add({Facts.Name, Sets, Facts.Summary});
    Full.add({Facts.Name, Sets, llvm::join(aliasesOf(Op), " "), Facts.Summary,
              Facts.Before, Facts.After, Facts.Leaves});
  }
  (As == Format::Text ? Brief : Full).print(OS, As, "operators");
}

} // namespace fep
