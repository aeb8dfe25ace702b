#include "instrument/Instrument.h"

#include "instrument/CompilerLine.h"
#include "mutate/Frontend.h"
#include "runtime/abi.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

namespace fep {

using Kind = CompilerLine::Kind;
using Words = std::vector<std::string>;

static llvm::Expected<int> run(llvm::ArrayRef<std::string> Command) {
  const auto Program = llvm::sys::findProgramByName(Command.front());
  std::string Problem = Program ? "" : Program.getError().message();
  const int Status =
      Program ? llvm::sys::ExecuteAndWait(*Program,
                                          std::vector<llvm::StringRef>(
                                              Command.begin(), Command.end()),
                                          std::nullopt, {}, 0, 0, &Problem)
              : -1;
  if (Status < 0)
    return broken(Command.front() + " failed: " + Problem,
                  {"scripts/demo installs the compiler that fep needs"});
  return Status;
}

static bool names(llvm::StringRef Word, llvm::StringRef Compilers) {
  return !Word.starts_with("-") &&
         llvm::Regex(("^(.*-)?(" + Compilers + ")(-[0-9.]+)?$").str())
             .match(llvm::sys::path::filename(Word));
}

/// A static program loads nothing, so it carries the runtime.
static void addRuntime(const CompilerLine &Line, Words &Command) {
  if (Line.linksStatically())
    Command.insert(Command.end(), {"-Wl,-u," FEP_ATTACH, "-Xlinker",
                                   resourcePath("libfep-runtime.a")});
}

/// The schema keeps the file's name, which an output's default name comes from.
static llvm::Expected<std::string> writeSchema(const ScratchFolder &Scratch,
                                               size_t Index,
                                               llvm::StringRef Source,
                                               llvm::StringRef Schema) {
  const std::string Path = Scratch.path(llvm::Twine(Index) + "/" +
                                        llvm::sys::path::stem(Source) + ".i");
  if (llvm::Error Problem = writeFile(Path, Schema))
    return Problem;
  return Path;
}

static llvm::Expected<int> compileSchemas(const CompilerLine &Line,
                                          MutationRequest Request) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  // The user's own flags come later, and win.
  Words Command = {Request.Compiler, "-ftrivial-auto-var-init=zero"};
  for (const auto &[Index, Argument] : llvm::enumerate(Line.arguments())) {
    if (Argument.Is != Kind::Source) {
      if (Argument.Is != Kind::SideOutput)
        llvm::append_range(Command, Argument.Words);
      continue;
    }
    Request.Command.Input = Argument.Words.front();
    llvm::Expected<MutatedUnit> Mutated = mutateFile(Request);
    // The compiler has said all there is to say.
    if (llvm::errorToBool(Mutated.takeError()))
      return 1;
    llvm::Expected<std::string> Path =
        writeSchema(*Scratch, Index, Request.Command.Input, Mutated->Schema);
    if (!Path)
      return Path.takeError();
    Command.insert(Command.end(),
                   {"-x", "cpp-output", *Path, "-x", Argument.Language});
  }
  Command.insert(Command.end(),
                 {"-w", "-Wno-everything", "-Qunused-arguments",
                  "-fbracket-depth=65535",
                  "-fpass-plugin=" + resourcePath("FepZeroReturn.so"),
                  "-fpass-plugin=" + resourcePath("FepInstrument.so")});
  addRuntime(Line, Command);
  return run(Command);
}

llvm::Expected<int> instrument(llvm::ArrayRef<std::string> Given,
                               llvm::ArrayRef<Operator> Operators) {
  Words Command = {clangPath()};
  const bool IsCxx =
      !Given.empty() && names(Given.front(), R"((c|g|clang)\+\+)");
  if (IsCxx)
    Command = {Given.front()};
  if (IsCxx || (!Given.empty() && names(Given.front(), "cc|gcc|clang|c89|c99")))
    Given = Given.drop_front();

  const std::string Directory = currentFolder();
  const CompilerLine Line(Given, Directory);
  if (IsCxx || !Line.generatesCode() || Line.words(Kind::Source).empty()) {
    llvm::append_range(Command, Given);
    addRuntime(Line, Command);
    return run(Command);
  }

  MutationRequest Request;
  Request.Compiler = clangPath();
  Request.Command.Directory = Directory;
  Request.Command.Flags = Line.words(Kind::Flag);
  // A dependency file takes its default name and its target from the output.
  Request.ExtraFlags = Line.words(Kind::SideOutput);
  llvm::append_range(Request.ExtraFlags, Line.words(Kind::Output));
  Request.Operators = Operators;
  Request.WantsSchema = true;
  return compileSchemas(Line, std::move(Request));
}

} // namespace fep
