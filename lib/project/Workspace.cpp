#include "project/Workspace.h"

#include "report/Text.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <fstream>

namespace fep {

std::string shellCommand(llvm::ArrayRef<std::string> Words) {
  return llvm::join(llvm::map_range(Words, shellWord), " ");
}

std::vector<std::string> lastLines(llvm::StringRef Output, size_t Count) {
  llvm::SmallVector<llvm::StringRef> All;
  Output.split(All, '\n', -1, /*KeepEmpty=*/false);
  std::vector<std::string> Lines;
  for (llvm::StringRef Line : llvm::ArrayRef(All).take_back(Count)) {
    // As a terminal would show a line of progress.
    Line = Line.rtrim('\r');
    Lines.push_back("| " + clipped(Line.substr(Line.rfind('\r') + 1), 200));
  }
  return Lines;
}

Workspace::Workspace(std::string Root, std::string Log,
                     std::vector<std::string> Environment, unsigned Jobs)
    : Root(std::move(Root)), Log(std::move(Log)),
      Variables(std::move(Environment)) {
  const std::string Path = valueOf("PATH", Variables);
  // ccache would not see a change in the choice of mutants.
  Variables.insert(Variables.end(), {"PATH=" + this->Root + "/bin:" + Path,
                                     "CC=cc", "CCACHE_DISABLE=1", "MAKEFLAGS=",
                                     fmt::format("FEP_JOBS={}", Jobs)});
}

llvm::Error Workspace::setCompiler(llvm::ArrayRef<std::string> Compiler,
                                   llvm::ArrayRef<std::string> Flags) const {
  // What another compiler or an older Clang lets pass must not stop the build.
  const std::string Script = fmt::format(
      R"(#!/bin/sh
case $0 in *gcc) : >{} ;; esac
[ -z "$FEP_WITNESS" ] || : >"$FEP_WITNESS.built"
[ -z "$FEP_CONFIGURING" ] || exec {} "$@"
exec {} -w -Qunused-arguments -Wno-error=implicit-function-declaration \
  -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=return-mismatch \
  -Wno-error=incompatible-function-pointer-types "$@" {}
)",
      shellWord(Root + "/named-gcc"), shellWord(clangPath()),
      shellCommand(Compiler), shellCommand(Flags));
  llvm::Expected<std::string> Shell = readFile(resourcePath("trace-shell"));
  if (!Shell)
    return Shell.takeError();
  for (const std::string Name : {"cc", "gcc", "clang", "trace-shell"}) {
    const std::string Path = Root + "/bin/" + Name;
    const std::string &Text = Name == "trace-shell" ? *Shell : Script;
    // A compiler that seems new makes some systems configure again.
    if (llvm::expectedToOptional(readFile(Path)) == Text)
      continue;
    if (llvm::Error Problem = writeFile(Path, Text))
      return Problem;
    if (llvm::sys::fs::setPermissions(Path, llvm::sys::fs::owner_all))
      return systemError("make '" + Path + "' executable");
  }
  return llvm::Error::success();
}

bool Workspace::namedGcc() const {
  return llvm::sys::fs::exists(Root + "/named-gcc");
}

llvm::Expected<CommandResult>
Workspace::attempt(const std::string &Command,
                   llvm::ArrayRef<std::string> More) const {
  std::vector<std::string> Words = {"env"};
  llvm::append_range(Words, Variables);
  llvm::append_range(Words, More);
  Words.insert(Words.end(), {"/bin/sh", "-c", Command});
  std::ofstream Record(Log, std::ios::app);
  Record << "$ " << Command << std::endl;
  llvm::Expected<CommandResult> Result = runCommand(Words, sources());
  if (Result)
    Record << Result->Messages;
  return Result;
}

llvm::Error Workspace::failure(const std::string &Command,
                               llvm::StringRef Output) const {
  constexpr size_t Lines = 8;
  // A parallel build goes on for a while after its first error.
  size_t End = Output.find_insensitive("error:");
  for (int Line = 0; Line < 3 && End != llvm::StringRef::npos; ++Line)
    End = Output.find('\n', End + 1);
  std::vector<std::string> Notes = lastLines(Output.take_front(End), Lines);
  Notes.push_back("all of its output is in " + printable(Log));
  return broken("'" + printable(Command) + "' failed", Notes);
}

llvm::Error Workspace::run(const std::string &Command,
                           llvm::ArrayRef<std::string> More) const {
  llvm::Expected<CommandResult> Result = attempt(Command, More);
  if (!Result)
    return Result.takeError();
  return Result->Succeeded ? llvm::Error::success()
                           : failure(Command, Result->Messages);
}

llvm::Error Workspace::configure(const std::string &Command) const {
  return run(Command, {"FEP_CONFIGURING=1"});
}

} // namespace fep
