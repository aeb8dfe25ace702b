#include "common/Options.h"
#include "instrument/Instrument.h"
#include "model/FlagNotes.h"
#include "support/Error.h"

using namespace fep;

static std::vector<Options::Term> variables() {
  std::vector<Options::Term> All;
  for (const auto &[Name, ValueName, Help] : choiceOptions())
    All.push_back({variableOf(Name), Help});
  All.insert(
      All.end(),
      {{"FEP_PAST_LIMIT",
        "sample (the default) or refuse a file past FEP_MAX_MUTANTS"},
       {"FEP_SEED", "Seed of the samples (default: 0)"},
       {"FEP_PROJECT",
        "The folder that patterns of files start from (default: /)"},
       {"FEP_CRITERION", "With FEP_OPERATORS=none, as fep record --criterion"},
       {"FEP_CLANG", "The path of a Clang of fep's own major version"}});
  return All;
}

/// Only a lone request for help is parsed here. All else is Clang's.
static llvm::Error printHelp(int Argc, const char *const *Argv) {
  Options Line("fep-instrument",
               "A C compiler that builds mutants and probes into its output.");
  std::vector<std::string> Unused;
  Line.texts({"args", "ARG",
              "Clang's arguments, after the compiler if this is a launcher"},
             Unused);
  Line.paragraph(
      "A C compiler named first is replaced by fep's Clang, which also "
      "answers\n"
      "--version. C++ and assembly files go to the compiler unmutated. The\n"
      "program behaves as a plain build does until fep runs it.");
  Line.glossary("Environment", variables());
  Line.example(
      "make CC=fep-instrument && fep run --program ./prog --tests pool.txt");
  Line.example("FEP_OPERATORS=ORRN,SSDL fep-instrument -O2 prog.c -o prog");
  return Line.parse(Argc, Argv).takeError();
}

static llvm::Expected<int> runTool(int Argc, const char *const *Argv) {
  const std::vector<std::string> Words(Argv + 1, Argv + Argc);
  if (Words.empty())
    return badInput("no input files", {"see 'fep-instrument --help'"});
  if (Words.size() == 1 &&
      llvm::is_contained({"-h", "--help", "--help-json"}, Words.front())) {
    if (llvm::Error Problem = printHelp(Argc, Argv))
      return Problem;
    return 0;
  }
  if (Words.size() >= 2 && Words.front() == PlainOption)
    return compilePlain(Words[1], llvm::ArrayRef(Words).drop_front(2));
  llvm::Expected<Choice> Wanted = choiceFromEnvironment();
  if (!Wanted)
    return Wanted.takeError();
  return instrument(Words, *Wanted);
}

int main(int Argc, char **Argv) {
  decideOnColor();
  llvm::Expected<int> Status = runTool(Argc, Argv);
  return Status ? *Status : report(Status.takeError());
}
