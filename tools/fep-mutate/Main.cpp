#include "common/CommonOptions.h"
#include "instrument/Commands.h"
#include "mutate/Frontend.h"
#include "report/Operators.h"
#include "report/Table.h"
#include "report/Text.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "llvm/Support/Path.h"

using namespace fep;

namespace {

struct Request {
  std::vector<std::string> Files;
  std::vector<std::string> Flags;
  std::string Build;
  std::string Operators = DefaultOperators;
  std::string EmitFolder;
  bool ListsOperators = false;
  CommonOptions Common;

  void declare(Options &Line) {
    Line.texts({"files", "FILE", "C files"}, Files);
    Line.text({"-p", "BUILD",
               "Take flags from BUILD/compile_commands.json, and with no FILE "
               "all of its C files"},
              Build);
    Line.text(
        {"--operators", "LIST", "Operators and sets, separated by commas"},
        Operators);
    Line.text({"--emit", "DIR", "Also write each mutant as DIR/ID/FILE"},
              EmitFolder);
    Line.flag("--list-operators", "Describe the operators instead",
              ListsOperators);
    Line.trailing("The compiler's flags", Flags);
    Common.declare(Line);
    Line.example("fep-mutate prog.c --operators ORRN,SSDL -- -Iinclude");
    Line.example("fep-mutate -p build src/parse.c --emit mutants");
  }
};

} // namespace

static llvm::Expected<Assembly> mutateAll(const Request &Asked,
                                          llvm::ArrayRef<Operator> Operators) {
  if (Asked.Files.empty() && Asked.Build.empty())
    return badInput("no source file", {"name one, as in: fep-mutate prog.c"});
  auto Commands = Asked.Build.empty()
                      ? compilationsOf(Asked.Files, Asked.Flags)
                      : compilationsIn(Asked.Build, Asked.Files, Asked.Flags);
  if (!Commands)
    return Commands.takeError();
  std::vector<Unit> Units;
  for (const Compilation &Command : *Commands) {
    // Warnings are for the user's build to give.
    auto Mutated = mutateFile({clangPath(), Command, {"-w"}, Operators});
    if (!Mutated)
      return Mutated.takeError();
    Units.push_back(std::move(Mutated->Description));
  }
  return assemble(Units, currentFolder());
}

static llvm::Error emit(const Program &Subject, const std::string &Folder) {
  for (const Mutant &M : Subject.Mutants)
    if (llvm::Error Problem =
            writeFile(Folder + "/" + M.Id + "/" +
                          llvm::sys::path::filename(M.Where.File).str(),
                      renderStandAlone(*Subject.file(M.Where.File), M)))
      return Problem;
  return llvm::Error::success();
}

static std::string placeOf(const Location &Where) {
  return printable(Where.File) + ":" + std::to_string(Where.Line) + ":" +
         std::to_string(Where.Column);
}

static void list(const Program &Subject, Format As) {
  Table Listing({"id", "operator", "file", "line", "column", "function",
                 "original", "replacement"});
  for (const Mutant &M : Subject.Mutants)
    if (As == Format::Text)
      llvm::outs() << placeOf(M.Where) << ": '" << clipped(M.Original, 60)
                   << "' becomes '" << clipped(M.Replacement, 60) << "' ["
                   << M.Operator << "] " << M.Id << '\n';
    else
      Listing.add({M.Id, M.Operator, M.Where.File, M.Where.Line, M.Where.Column,
                   M.Function, M.Original, M.Replacement});
  if (As != Format::Text)
    Listing.print(llvm::outs(), As, "mutants");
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
  auto Operators = parseOperators(Asked.Operators);
  if (!Operators)
    return Operators.takeError();
  if (Asked.ListsOperators) {
    printOperators(llvm::outs(), Asked.Common.Output, *Operators);
    return ExitCode::Done;
  }

  llvm::Expected<Assembly> Result = mutateAll(Asked, *Operators);
  if (!Result)
    return Result.takeError();
  for (const Skip &S : Result->Skips)
    warn(placeOf(S.Where) + ": not mutated: " + printable(S.Reason));
  if (!Asked.EmitFolder.empty())
    if (llvm::Error Problem = emit(Result->Subject, Asked.EmitFolder))
      return Problem;
  list(Result->Subject, Asked.Common.Output);
  if (Result->Subject.Mutants.empty())
    return badInput("no mutants",
                    {"only the functions that a file defines itself are "
                     "mutated; try other files, or other --operators"});
  return ExitCode::Done;
}

int main(int Argc, char **Argv) { return exitStatus(runTool(Argc, Argv)); }
