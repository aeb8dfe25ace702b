#include "Emit.h"
#include "OperatorReference.h"
#include "common/ChoiceOptions.h"
#include "common/CommonOptions.h"
#include "instrument/Commands.h"
#include "model/ExclusionText.h"
#include "mutate/Frontend.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/Table.h"
#include "support/Text.h"
#include "support/Toolchain.h"
#include "llvm/Support/WithColor.h"

using namespace fep;

namespace {

struct Request {
  std::vector<std::string> Files;
  std::vector<std::string> Flags;
  std::string Build;
  std::string EmitFolder;
  bool ListsOperators = false;
  bool ListsSkipped = false;
  ChoiceOptions Choosing;
  CommonOptions Common;

  void declare(Options &Line) {
    Line.texts({"files", "FILE", "C files"}, Files);
    Line.text({"-p", "BUILD",
               "Take flags from BUILD/compile_commands.json, and with no FILE "
               "all of its C files"},
              Build);
    Line.text({"--emit", "DIR", "Also write each mutant as DIR/ID/FILE"},
              EmitFolder);
    Line.flag("--list-operators",
              "Describe all operators, or those chosen, instead",
              ListsOperators);
    Line.flag("--list-skipped",
              "List the code that is left alone, and why, instead",
              ListsSkipped);
    Line.trailing("The compiler's flags", Flags);
    Choosing.declare(Line);
    Common.declare(Line);
    Line.example("fep-mutate prog.c --operators ORRN,SSDL -- -Iinclude");
    Line.example("fep-mutate -p build src/parse.c --emit mutants");
    Line.example("fep-mutate prog.c --exclude-functions 'log_*' --sample 10%");
  }
};

} // namespace

static llvm::Expected<Inputs> findInputs(const Request &Asked) {
  if (!Asked.Build.empty())
    return compilationsIn(Asked.Build, Asked.Files, Asked.Flags);
  if (Asked.Files.empty())
    return badInput("no source file", {"name one, as in: fep-mutate prog.c"});
  return compilationsOf(Asked.Files, Asked.Flags);
}

static llvm::Expected<Assembly> mutateAll(llvm::ArrayRef<Compilation> Commands,
                                          const Choice &Wanted) {
  if (llvm::Error Problem = requireClang())
    return Problem;
  std::vector<Unit> Units;
  for (const Compilation &Command : Commands) {
    // Warnings are for the user's build to give.
    auto Mutated = mutateFile({clangPath(), Command, {"-w"}, Wanted});
    if (!Mutated)
      return Mutated.takeError();
    Units.push_back(std::move(Mutated->Description));
  }
  return assemble(Units, currentFolder());
}

static void listMutants(const Assembly &Whole,
                        const std::vector<std::string> &Unmutated, Format As) {
  Table Listing({"id", "operator", "file", "line", "column", "function",
                 "original", "replacement"});
  for (const Mutant &M : Whole.Subject.Mutants)
    if (As == Format::Text)
      llvm::outs() << exactPlaceText(M.Where) << ": '"
                   << clipped(M.Original, 60) << "' becomes '"
                   << clipped(M.Replacement, 60) << "' [" << M.Operator << "] "
                   << M.Id << '\n';
    else
      Listing.add({M.Id, M.Operator, M.Where.File, M.Where.Line, M.Where.Column,
                   M.Function, M.Original, M.Replacement});
  if (As == Format::Csv)
    Listing.printCsv(llvm::outs());
  if (As != Format::Json)
    return;
  Record Fields;
  Fields.push_back({"mutants", Listing.records()});
  Fields.push_back({"excluded", countsRecord(Whole.Excluded)});
  Fields.push_back({"unmutated", Unmutated});
  printJson(llvm::outs(), Fields);
}

static void listSkipped(llvm::ArrayRef<Skip> Skips, Format As) {
  Table Listing({"file", "line", "column", "function", "reason"});
  for (const Skip &S : Skips)
    if (As == Format::Text)
      llvm::outs() << exactPlaceText(S.Where) << ": " << printable(S.Reason)
                   << '\n';
    else
      Listing.add(
          {S.Where.File, S.Where.Line, S.Where.Column, S.Function, S.Reason});
  if (As != Format::Text)
    Listing.print(llvm::outs(), As, "skipped");
}

static void noteWhatIsLeftOut(const Assembly &Whole,
                              llvm::ArrayRef<std::string> Unmutated) {
  llvm::outs().flush();
  if (Whole.Excluded.total() > 0 && !Whole.Subject.Mutants.empty())
    llvm::WithColor::note() << excludedText(Whole.Excluded) << '\n';
  if (!Unmutated.empty())
    llvm::WithColor::note() << unmutatedText(Unmutated) << '\n';
  if (const size_t Count =
          std::ranges::count(Whole.Skips, false, &Skip::IsRoutine))
    llvm::WithColor::note() << counted(Count, "function")
                            << " cannot be mutated; --list-skipped says why\n";
}

static llvm::Expected<ExitCode> runTool(int Argc, const char *const *Argv) {
  Options Line("fep-mutate",
               "Lists the mutants of C files, or writes them out.");
  Request Asked;
  Asked.declare(Line);
  llvm::Expected<bool> GoOn = Line.parse(Argc, Argv);
  if (!GoOn)
    return GoOn.takeError();
  if (!*GoOn)
    return ExitCode::Done;
  llvm::Expected<Choice> Wanted = Asked.Choosing.choice(Asked.Common.Seed);
  if (!Wanted)
    return Wanted.takeError();
  if (Asked.ListsOperators) {
    printOperators(llvm::outs(), Asked.Common.Output,
                   Asked.Choosing.given().contains("operators")
                       ? Wanted->Operators
                       : llvm::cantFail(parseOperators("all")));
    return ExitCode::Done;
  }

  llvm::Expected<Inputs> Found = findInputs(Asked);
  if (!Found)
    return Found.takeError();
  llvm::Expected<Assembly> Whole = mutateAll(Found->Commands, *Wanted);
  if (!Whole)
    return Whole.takeError();
  warnOfChoice(*Whole);
  if (!Asked.EmitFolder.empty())
    if (llvm::Error Problem = emit(Whole->Subject, Asked.EmitFolder))
      return Problem;
  if (Asked.ListsSkipped) {
    listSkipped(Whole->Skips, Asked.Common.Output);
    return ExitCode::Done;
  }
  listMutants(*Whole, Found->Unmutated, Asked.Common.Output);
  noteWhatIsLeftOut(*Whole, Found->Unmutated);
  if (Whole->Subject.Mutants.empty())
    return noMutants(Whole->Excluded);
  return ExitCode::Done;
}

int main(int Argc, char **Argv) {
  decideOnColor();
  return exitStatus(runTool(Argc, Argv));
}
