#include "instrument/Instrument.h"
#include "support/Error.h"
#include "llvm/Support/raw_ostream.h"

using namespace fep;

static constexpr const char *Help =
    R"(A C compiler that builds mutants and probes into its output.

Usage: fep-instrument [COMPILER] ARGS...

ARGS are Clang's. A C compiler named first, as by a launcher, is replaced by the
Clang that fep was built for. The program behaves as a plain build does until
fep runs it.

C++ and assembly files go to the compiler unmutated.

Environment:
  Each option that chooses mutants in fep-mutate --help is a variable here:
  FEP_OPERATORS  FEP_SAMPLE             FEP_SEED
  FEP_FILES      FEP_EXCLUDE_FILES      FEP_PER_STATEMENT
  FEP_FUNCTIONS  FEP_EXCLUDE_FUNCTIONS  FEP_MAX_MUTANTS
  FEP_LINES      FEP_EXCLUDE_LINES
  FEP_PROJECT     The folder that patterns of files start from (default: /)
  FEP_PAST_LIMIT  sample (the default) or refuse a file past FEP_MAX_MUTANTS

Examples:
  make CC=fep-instrument && fep run --program ./prog --tests pool.txt
  FEP_OPERATORS=ORRN,SSDL fep-instrument -O2 prog.c -o prog
)";

int main(int Argc, char **Argv) {
  fep::followNoColor();
  const std::vector<std::string> Words(Argv + 1, Argv + Argc);
  if (Words.empty() || Words == std::vector<std::string>{"--help"}) {
    (Words.empty() ? llvm::errs() : llvm::outs()) << Help;
    return static_cast<int>(Words.empty() ? ExitCode::BadInput
                                          : ExitCode::Done);
  }
  llvm::Expected<Choice> Wanted = choiceFromEnvironment();
  if (!Wanted)
    return report(Wanted.takeError());
  llvm::Expected<int> Status = instrument(Words, *Wanted);
  return Status ? *Status : report(Status.takeError());
}
