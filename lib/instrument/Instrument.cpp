#include "instrument/Instrument.h"

#include "contract/abi.h"
#include "contract/protocol.h"
#include "contract/stub.h"
#include "instrument/CompilerLine.h"
#include "instrument/GccFlags.h"
#include "instrument/InProcess.h"
#include "instrument/Link.h"
#include "instrument/PrecompiledHeaders.h"
#include "model/CompilerFlags.h"
#include "model/ExclusionText.h"
#include "model/Language.h"
#include "model/LateChoice.h"
#include "mutate/Frontend.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "support/Toolchain.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

using Kind = CompilerLine::Kind;
using Words = std::vector<std::string>;

/// Standard error goes to the file \p Messages, if one is named.
static llvm::Expected<int>
run(llvm::ArrayRef<std::string> Command,
    std::optional<llvm::StringRef> Messages = std::nullopt) {
  const auto Program = llvm::sys::findProgramByName(Command.front());
  std::string Problem = Program ? "" : Program.getError().message();
  const std::vector<llvm::StringRef> Arguments(Command.begin(), Command.end());
  const int Status =
      Program
          ? llvm::sys::ExecuteAndWait(*Program, Arguments, std::nullopt,
                                      {std::nullopt, std::nullopt, Messages}, 0,
                                      0, &Problem)
          : -1;
  if (Status < 0)
    return broken(Command.front() + " failed: " + Problem);
  return Status;
}

/// Runs \p Command, which does the work of \p Line. If it links, the digests of
/// the link are then added to its output.
static llvm::Expected<int>
carryOut(const CompilerLine &Line, Words Command,
         std::optional<llvm::StringRef> Messages = std::nullopt) {
  const LinkWatch Link(Line, Command);
  // A link of objects alone needs only Clang's driver.
  const std::optional<int> Linked =
      Line.links() && !Messages && Command.front() == clangPath()
          ? linkInProcess(Command)
          : std::nullopt;
  llvm::Expected<int> Status = Linked ? *Linked : run(Command, Messages);
  if (Status && *Status == 0)
    Link.finish();
  return Status;
}

/// Leaves the names of assembly files in the program, for its summary.
static void nameAssembly(const CompilerLine &Line, Words &Command) {
  const auto IsCxx = [](const CompilerLine::Argument &A) {
    return A.Is == Kind::Foreign && !A.isAssembly();
  };
  // Clang hands the assembler's options to its C++ compiler, which refuses.
  if (!Line.generatesCode() ||
      (!Line.links() && llvm::any_of(Line.arguments(), IsCxx)))
    return;
  for (const CompilerLine::Argument &A : Line.arguments())
    if (A.isAssembly())
      Command.push_back((Line.links() ? "-Wl,--defsym," : "-Wa,-defsym,") +
                        AssemblySymbol.str() +
                        llvm::toHex(llvm::sys::path::filename(A.Words[0])) +
                        "=0");
}

/// A static program loads nothing, so it carries the runtime. In a project
/// whose tests preload libraries, a program names the runtime as one that it
/// needs. Otherwise a preloaded `malloc` would see the calls that `dlopen`
/// makes.
static void addRuntime(const CompilerLine &Line, Words &Command) {
  if (Line.linksStatically())
    Command.insert(Command.end(),
                   {"-Wl,-u," FEP_ATTACH, "-Wl,--wrap=__libc_start_main",
                    "-Xlinker", resourcePath("libfep-runtime.a")});
  if (Line.linksOrdinaryProgram() && !valueOf(FEP_LINK_VARIABLE).empty())
    Command.insert(Command.end(),
                   {"-Wl,--push-state,--no-as-needed,-Bdynamic", "-Xlinker",
                    resourcePath(FEP_RUNTIME_LIBRARY), "-Wl,--pop-state"});
}

/// The schema keeps the file's name, which an output's default name comes from.
static llvm::Expected<std::string> writeSchema(const MutationRequest &Request,
                                               const MutatedUnit &Mutated) {
  namespace path = llvm::sys::path;
  const std::string Path = (path::parent_path(Request.TablesPath) + "/" +
                            path::stem(Request.Command.Input) + ".i")
                               .str();
  if (llvm::Error Problem = writeFile(Request.TablesPath, Mutated.Tables))
    return Problem;
  if (llvm::Error Problem = writeFile(Path, Mutated.Schema))
    return Problem;
  return Path;
}

/// The start of the command that compiles schemas. The user's own flags come
/// after these, and so override them.
static Words schemaCompiler(const MutationRequest &Request) {
  return {Request.Compiler, ZeroLocalsFlag};
}

static void addSchemaFlags(Words &Command) {
  llvm::append_range(Command, repeatabilityFlags());
  Command.insert(Command.end(),
                 {"-w", "-Wno-everything", "-Qunused-arguments",
                  "-fbracket-depth=65535", "-fno-crash-diagnostics",
                  pluginFlag("FepCases"), pluginFlag("FepInstrument")});
}

/// Fails if Clang compiles \p Source but not its \p Schema, where its own
/// messages would blame the user for code that fep wrote.
static llvm::Error checkSchema(const MutationRequest &Request,
                               const std::string &Source,
                               const std::string &Schema) {
  const auto Compile = [&](Words Command, const char *Language,
                           const std::string &Input) {
    llvm::append_range(Command, Request.Command.Flags);
    Command.insert(Command.end(), {"-fno-color-diagnostics", "-c", "-x",
                                   Language, Input, "-o", Schema + ".o"});
    if (Input == Schema)
      addSchemaFlags(Command);
    return runCommand(Command);
  };
  auto Mutated = Compile(schemaCompiler(Request), "cpp-output", Schema);
  if (!Mutated || Mutated->Succeeded)
    return Mutated.takeError();
  auto Plain = Compile({Request.Compiler}, "c", Source);
  if (!Plain || !Plain->Succeeded)
    return Plain.takeError();
  const auto Lines = llvm::split(Mutated->Messages, '\n');
  const auto First = llvm::find_if(
      Lines, [](llvm::StringRef Line) { return Line.contains("error"); });
  return broken("cannot build mutants into " + Source +
                    ", though Clang compiles it",
                {"with them, Clang says: " +
                     (First == Lines.end() ? "nothing" : (*First).str()),
                 SchemaFault + std::string("; compile this file with ") +
                     Request.Compiler + ", and fep measures the others"});
}

static void warnOf(const Unit &U, const Choice &Wanted) {
  for (Warning W : U.Warnings) {
    W.Where.File = std::filesystem::path(W.Where.File)
                       .lexically_proximate(U.Command.Directory);
    warnOfSource(W);
  }
  if (U.Chosen.PassedLimit)
    warn(fmt::format("{} has more mutants than the limit of {} a file, so a "
                     "sample of them is built in",
                     U.Command.Input, grouped(Wanted.Limit)),
         {"choose fewer with FEP_OPERATORS, FEP_SAMPLE or FEP_PER_STATEMENT; "
          "FEP_MAX_MUTANTS sets another limit"});
}

/// Leaves the unit's description beside a project's build, so that its code
/// counts even if no test loads it. This is skipped where a test does the
/// compiling: the test loads that code anyway, and may not write to that
/// folder.
static llvm::Error leaveForProject(const Unit &U, const Choice &Wanted) {
  if (!Wanted.Measured || Wanted.Unmeasured.contains(U.Source.Path) ||
      !valueOf(FEP_FOLDER_VARIABLE).empty())
    return llvm::Error::success();
  const std::string Folder = Wanted.Given.at("measured") + UnitsSuffix;
  return replaceFile(
      Folder + "/" +
          idDigest({U.Source.Path, llvm::join(U.Command.Flags, "\n")}),
      [&](llvm::raw_ostream &OS) {
        OS << encode(U);
        return llvm::Error::success();
      });
}

/// Drops the error of source that does not compile: the compiler has said all
/// there is to say.
static llvm::Error unlessReported(llvm::Error Problem) {
  return llvm::handleErrors(std::move(Problem),
                            [](std::unique_ptr<Failure> F) -> llvm::Error {
                              if (F->Code == ExitCode::Broken)
                                return llvm::Error::success();
                              return {std::move(F)};
                            });
}

/// Like `carryOut`, but spares the start of Clang where one object is made.
static llvm::Expected<int> compileOrLink(const CompilerLine &Line,
                                         const Words &Command,
                                         const std::string &Messages) {
  const bool IsOneObject = !Line.links() &&
                           Line.words(Kind::Source).size() == 1 &&
                           Line.words(Kind::Foreign).empty();
  if (IsOneObject && compileInProcess(Command, Messages))
    return 0;
  return carryOut(Line, Command, Messages);
}

static llvm::Expected<int> compileSchemas(const CompilerLine &Line,
                                          MutationRequest Request) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Words Command = schemaCompiler(Request);
  Words Schemas;
  for (const auto &[Index, Argument] : llvm::enumerate(Line.arguments())) {
    if (Argument.Is != Kind::Source) {
      if (Argument.Is != Kind::SideOutput)
        llvm::append_range(Command, Argument.Words);
      continue;
    }
    Request.Command.Input = Argument.Words.front();
    Request.TablesPath = Scratch->path(llvm::Twine(Index) + "/tables");
    llvm::Expected<MutatedUnit> Mutated = mutateFile(Request);
    if (!Mutated) {
      if (llvm::Error Problem = unlessReported(Mutated.takeError()))
        return Problem;
      continue;
    }
    warnOf(Mutated->Description, Request.Wanted);
    if (llvm::Error Problem =
            leaveForProject(Mutated->Description, Request.Wanted))
      return Problem;
    if (llvm::Error Problem =
            writeSchema(Request, *Mutated).moveInto(Schemas.emplace_back()))
      return Problem;
    Command.insert(Command.end(), {"-x", "cpp-output", Schemas.back(), "-x",
                                   Argument.Language});
  }
  const Words Sources = Line.words(Kind::Source);
  if (Schemas.size() != Sources.size())
    return 1;
  addSchemaFlags(Command);
  addRuntime(Line, Command);
  nameAssembly(Line, Command);

  const std::string Log = Scratch->path("messages");
  int Status = 0;
  if (llvm::Error Problem = compileOrLink(Line, Command, Log).moveInto(Status))
    return Problem;
  if (Status != 0)
    for (const auto &[Source, Schema] : llvm::zip_equal(Sources, Schemas))
      if (llvm::Error Problem = checkSchema(Request, Source, Schema))
        return Problem;
  llvm::Expected<std::string> Messages = readFile(Log);
  if (!Messages)
    return Messages.takeError();
  llvm::errs() << *Messages;
  return Status;
}

static llvm::Expected<int> instrumentAdapted(llvm::ArrayRef<std::string> Given,
                                             const Choice &Wanted);

/// Runs \p Line once for each of its files, so that C++ and assembly get their
/// own warnings and dependency files.
static llvm::Expected<int> compileApart(const CompilerLine &Line,
                                        const Choice &Wanted) {
  const auto IsFile = [](const CompilerLine::Argument &A) {
    return A.Is == Kind::Source || A.Is == Kind::Foreign;
  };
  int Worst = 0;
  for (const auto &File : llvm::make_filter_range(Line.arguments(), IsFile)) {
    Words Command;
    for (const CompilerLine::Argument &A : Line.arguments())
      if (&A == &File || !IsFile(A))
        llvm::append_range(Command, A.Words);
    llvm::Expected<int> Status = instrumentAdapted(Command, Wanted);
    if (!Status)
      return Status.takeError();
    Worst = std::max(Worst, *Status);
  }
  return Worst;
}

static llvm::Expected<int> precompile(const CompilerLine &Line,
                                      llvm::ArrayRef<std::string> Command) {
  // Clang still runs, for its diagnostics and its dependency file.
  llvm::Expected<int> Status = run(Command);
  if (Status && *Status == 0)
    if (llvm::Error Problem = leaveStandIns(Line))
      return Problem;
  return Status;
}

static llvm::Expected<int> instrumentAdapted(llvm::ArrayRef<std::string> Given,
                                             const Choice &Wanted) {
  const std::string Directory = currentFolder();
  const CompilerLine Line(Given, Directory);
  if (!Line.generatesCode() || Line.words(Kind::Source).empty()) {
    Words Command = {clangPath()};
    llvm::append_range(Command, Given);
    if (Line.precompiles())
      return precompile(Line, Command);
    addRuntime(Line, Command);
    nameAssembly(Line, Command);
    return carryOut(Line, Command);
  }
  if (!Line.links() && !Line.words(Kind::Foreign).empty() &&
      Line.words(Kind::Output).empty())
    return compileApart(Line, Wanted);

  MutationRequest Request;
  Request.Compiler = clangPath();
  Request.Command.Directory = Directory;
  Request.Command.Flags = Line.words(Kind::Flag);
  // A dependency file takes its default name and its target from the output.
  Request.ExtraFlags = Line.words(Kind::SideOutput);
  llvm::append_range(Request.ExtraFlags, Line.words(Kind::Output));
  Request.Wanted = Wanted;
  Request.WantsSchema = true;
  return compileSchemas(Line, std::move(Request));
}

static llvm::Expected<int> runCxxCompiler(llvm::ArrayRef<std::string> Given) {
  const CompilerLine Line(Given.drop_front(), currentFolder());
  Words Command = Given;
  addRuntime(Line, Command);
  return carryOut(Line, Command);
}

llvm::Expected<int> instrument(llvm::ArrayRef<std::string> Given,
                               const Choice &Wanted) {
  if (!Given.empty() && namesCxxCompiler(Given.front()))
    return runCxxCompiler(Given);
  if (llvm::Error Problem = requireClang())
    return Problem;
  if (!Given.empty() && namesCCompiler(Given.front()))
    Given = Given.drop_front();
  llvm::Expected<Words> Adapted =
      adaptGccFlags(withHeadersAsText(Given), clangPath());
  if (!Adapted)
    return Adapted.takeError();
  return instrumentAdapted(*Adapted, Wanted);
}

llvm::Expected<int> compilePlain(const std::string &Clang,
                                 llvm::ArrayRef<std::string> Given) {
  llvm::Expected<Words> Command =
      adaptGccFlags(withHeadersAsText(Given), Clang);
  if (!Command)
    return Command.takeError();
  const CompilerLine Line(*Command, currentFolder());
  Command->insert(Command->begin(), Clang);
  return Line.precompiles() ? precompile(Line, *Command) : run(*Command);
}

} // namespace fep
