#include "instrument/Instrument.h"
#include "support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

using namespace fep;

static constexpr const char *Help =
    R"(A C compiler that builds mutants and probes into its output.

Usage: fep-instrument [COMPILER] ARGS...

ARGS are Clang's. A C compiler named first, as by a launcher, is replaced by the
Clang that fep was built for. The program behaves as a plain build does until
fep runs it.

Environment:
  FEP_OPERATORS  The operators and sets to build in, separated by commas

Examples:
  make CC=fep-instrument && fep run --program ./prog --tests pool.txt
  FEP_OPERATORS=ORRN,SSDL fep-instrument -O2 prog.c -o prog
)";

int main(int Argc, char **Argv) {
  const std::vector<std::string> Words(Argv + 1, Argv + Argc);
  if (Words.empty() || Words == std::vector<std::string>{"--help"}) {
    (Words.empty() ? llvm::errs() : llvm::outs()) << Help;
    return static_cast<int>(Words.empty() ? ExitCode::BadInput
                                          : ExitCode::Done);
  }
  const char *List = std::getenv(OperatorsVariable);
  auto Operators = parseOperators(List && *List ? List : DefaultOperators);
  if (!Operators)
    return report(Operators.takeError());
  llvm::Expected<int> Status = instrument(Words, *Operators);
  return Status ? *Status : report(Status.takeError());
}
