#include "project/Workspace.h"

#include "contract/architecture.h"
#include "contract/protocol.h"
#include "contract/stub.h"
#include "model/FlagNotes.h"
#include "model/Valgrind.h"
#include "project/ChangedFlags.h"
#include "sandbox/Contained.h"
#include "sandbox/LostWrites.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/OutOfTime.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
#include "support/Secrets.h"
#include "support/Text.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <set>

namespace fep {

/// The start of a line that fep adds to a failed command's output, if the
/// sandbox refused it something.
constexpr llvm::StringLiteral RefusalNote = "the sandbox kept it from ";

std::string shellCommand(llvm::ArrayRef<std::string> Words) {
  return llvm::join(llvm::map_range(Words, shellWord), " ");
}

std::vector<std::string> lastLines(llvm::StringRef Output, size_t Count) {
  llvm::SmallVector<llvm::StringRef> All;
  const std::string Shown = hideSecrets(Output);
  llvm::StringRef(Shown).split(All, '\n', -1, /*KeepEmpty=*/false);
  std::vector<std::string> Lines;
  for (llvm::StringRef Line : llvm::ArrayRef(All).take_back(Count)) {
    // Keep what follows the last carriage return, as a terminal would.
    Line = Line.rtrim('\r');
    Lines.push_back("| " + clipped(Line.substr(Line.rfind('\r') + 1), 200));
  }
  return Lines;
}

/// Whether \p Name is that of a C compiler for this machine, such as `gcc-12`.
static bool isCompilerName(llvm::StringRef Name) {
  static const llvm::Regex Pattern(
      "^(" FEP_PROCESSOR
      "-([a-z]+-)?linux(-gnu)?-)?(cc|gcc|clang)(-?[0-9][0-9.]*)?$");
  return Pattern.match(Name);
}

static bool isGcovName(llvm::StringRef Name) {
  static const llvm::Regex Pattern("^gcov(-[0-9][0-9.]*)?$");
  return Pattern.match(Name);
}

/// \p Names, and the names of the programs in PATH that \p Matches accepts.
static std::set<std::string>
withInstalled(std::set<std::string> Names,
              llvm::function_ref<bool(llvm::StringRef)> Matches) {
  const std::string Path = valueOf("PATH");
  for (const llvm::StringRef Folder : llvm::split(Path, ':')) {
    std::error_code NoFolder;
    for (const std::filesystem::path &File :
         std::filesystem::directory_iterator(Folder.str(), NoFolder))
      if (Matches(File.filename().native()))
        Names.insert(File.filename());
  }
  return Names;
}

/// The start of a shell command that runs a Clang with no mutants, on flags
/// that may be meant for GCC.
static std::string plainCompiler() {
  return shellCommand({toolPath("fep-instrument"), PlainOption});
}

Workspace::Workspace(std::string Root, std::string Log,
                     std::vector<std::string> Environment, unsigned Jobs)
    : Root(std::move(Root)), Log(std::move(Log)),
      Variables(std::move(Environment)), Jobs(Jobs) {
  const std::string Path = valueOf("PATH", Variables);
  Variables.insert(Variables.begin(), "MAKEFLAGS=");
  // ccache would not see a change in the choice of mutants.
  Variables.insert(Variables.end(), {"PATH=" + this->Root + "/bin:" + Path,
                                     "CC=cc", "CCACHE_DISABLE=1",
                                     "FEP_BUILDING=1", "FEP_ROOT=" + this->Root,
                                     fmt::format("FEP_JOBS={}", Jobs)});
}

llvm::Error Workspace::setCompiler(llvm::ArrayRef<std::string> Compiler,
                                   llvm::ArrayRef<std::string> Flags) const {
  // - Most probes of `configure` have only flags that Clang is sure to take, so
  //   they are spared the time that fep-instrument needs to start.
  // - Valgrind 3.19 cannot read Clang's DWARF 5.
  // - What another compiler or an older Clang lets pass must not stop the
  // build.
  const std::string Script = fmt::format(
      R"(#!/bin/sh
export {in}={root}
case ${{0##*/}} in *gcc*) : >{root}/named-gcc; export {gcc_name}="${{0##*/}}" ;; esac
[ -z "$FEP_WITNESS" ] || : >"$FEP_WITNESS.built"
if [ -n "${configuring}" ]; then
  set -- -Wno-unknown-warning-option "$@"
  for word; do
    case $word in
    -[cEgvw] | -[DILMOUlo]* | -W[!a]* | -Wa[!,]* | -std=* | -g[0-3]) ;;
    -fPI[CE] | -fpi[ce] | -pedantic | -pthread | -rdynamic | -shared) ;;
    [-@]* | *.h) exec {plain} {clang} "$@" ;;
    esac
  done
  exec {clang} "$@"
fi
for word in "$@" {flags}; do
  case $word in -fsanitize=*address* | -fsanitize=*leak* | -fsanitize=*memory* | -fsanitize=*thread*) : >>{root}/shadow-memory ;; esac
done
exec {compiler} -fdebug-default-version=4 ${{{valgrind}:+-D{valgrind}}} \
  -w -Qunused-arguments -Wno-error=implicit-function-declaration \
  -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=return-mismatch \
  -Wno-error=incompatible-function-pointer-types "$@" {flags}
)",
      fmt::arg("in", WorkspaceVariable), fmt::arg("valgrind", ForValgrind),
      fmt::arg("gcc_name", GccNameVariable),
      fmt::arg("configuring", ConfiguringVariable),
      fmt::arg("root", shellWord(Root)), fmt::arg("plain", plainCompiler()),
      fmt::arg("clang", shellWord(clangPath())),
      fmt::arg("flags", shellCommand(Flags)),
      fmt::arg("compiler", shellCommand(Compiler)));
  llvm::Expected<std::string> Shell = readFile(resourcePath("trace-shell"));
  if (!Shell)
    return Shell.takeError();
  for (const std::string &Name :
       withInstalled({"cc", "gcc", "clang"}, isCompilerName))
    if (llvm::Error Problem = install(Name, Script))
      return Problem;
  // GCC's gcov cannot read the files that Clang's --coverage writes.
  const std::string Gcov =
      std::filesystem::path(realPath(clangPath())).replace_filename("llvm-cov");
  if (llvm::sys::fs::can_execute(Gcov))
    for (const std::string &Name : withInstalled({}, isGcovName))
      if (llvm::Error Problem = install(
              Name, "#!/bin/sh\nexec " + shellWord(Gcov) + " gcov \"$@\"\n"))
        return Problem;
  // The shell must be named `sh`. Make goes by the name when it prepares a
  // recipe for .ONESHELL.
  return install("trace/sh", *Shell);
}

llvm::Error Workspace::setCxxCompiler(llvm::ArrayRef<std::string> Compiler,
                                      llvm::ArrayRef<std::string> Flags) const {
  const std::string Script = fmt::format(
      "#!/bin/sh\nexport {}={}\nexec {} {} --driver-mode=g++ \"$@\" {}\n",
      WorkspaceVariable, shellWord(Root), plainCompiler(),
      shellCommand(Compiler), shellCommand(Flags));
  for (const char *Name : {"c++", "g++", "clang++"})
    if (llvm::Error Problem = install(Name, Script))
      return Problem;
  return llvm::Error::success();
}

llvm::Error Workspace::install(const std::string &Name,
                               const std::string &Script) const {
  const std::string Path = Root + "/bin/" + Name;
  // Do not rewrite an equal script. A compiler that seems new makes some
  // systems configure again.
  if (llvm::expectedToOptional(readFile(Path)) == Script)
    return llvm::Error::success();
  if (llvm::Error Problem = writeFile(Path, Script))
    return Problem;
  if (llvm::sys::fs::setPermissions(Path, llvm::sys::fs::owner_all))
    return systemError("make '" + Path + "' executable");
  return llvm::Error::success();
}

llvm::Expected<std::string> Workspace::overrideOfCompiler() const {
  llvm::Expected<CommandResult> Asked = attempt(
      layout().make() + " -s --eval='fep-cc: ; $(info fep-cc=$(CC))' fep-cc "
                        "2>/dev/null | sed -n 's/^fep-cc=//p'");
  if (!Asked)
    return Asked.takeError();
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Asked->Messages, Words);
  for (llvm::StringRef &Word : Words) {
    const llvm::StringRef Name = llvm::sys::path::filename(Word);
    if (!isCompilerName(Name) || Word.starts_with(Root) ||
        (Word == Name && llvm::sys::fs::exists(Root + "/bin/" + Name)))
      continue;
    Word = Name.contains("gcc") ? "gcc" : "cc";
    return "MAKEFLAGS=CC=" + llvm::join(Words, "\\ ");
  }
  return "";
}

bool Workspace::usedShadowMemory() const {
  return llvm::sys::fs::exists(Root + "/shadow-memory");
}

bool Workspace::namedGcc() const {
  return llvm::sys::fs::exists(Root + "/named-gcc");
}

llvm::Expected<CommandResult>
Workspace::attempt(const std::string &Command,
                   llvm::ArrayRef<std::string> More) const {
  const auto IsOverdue = [&] { return Deadline && Clock::now() >= *Deadline; };
  if (IsOverdue())
    return llvm::make_error<OutOfTime>(Step);
  std::vector<std::string> Words = {"/usr/bin/env"};
  llvm::append_range(Words, Variables);
  llvm::append_range(Words, More);
  Words.insert(Words.end(), {"/bin/sh", "-c", Command});
  std::ofstream Record(Log, std::ios::app);
  Record << "$ " << Command << std::endl;
  Containment Within = {AlsoWritable, MayDownload, CommandSeconds, Caps};
  Within.Writable.push_back(Root);
  Within.MayGoOn = [&] { return !IsOverdue() && (!MayGoOn || MayGoOn()); };
  // The list of writes that the sandbox dropped is kept between runs, since a
  // build that is up to date does not repeat them.
  const std::string List = Root + "/lost-writes";
  std::ifstream Earlier(List);
  for (std::string Path; std::getline(Earlier, Path, '\0');)
    Within.Lost.insert(Path);

  llvm::Expected<ContainedResult> Result =
      runContained(Words, sources(), Within);
  if (!Result)
    return Result.takeError();
  CommandResult &Ended = Result->Ended;
  if (!Ended.Succeeded && !Result->Refused.empty())
    Ended.Messages += "\n" + RefusalNote.str() + Result->Refused + "\n";
  Record << hideSecrets(Ended.Messages);
  if (const std::optional<Hindrance> &Found = Result->Hindered)
    return broken(fmt::format("the sandbox keeps '{}' from {}",
                              printable(Command), Found->Cause),
                  {Found->Remedy});
  for (const std::string &Path : Result->Lost)
    if (Within.Lost.insert(Path).second)
      std::ofstream(List, std::ios::app) << Path << '\0';
  setLostWrites(std::move(Within.Lost));
  if (Ended.WasStopped && IsOverdue())
    return llvm::make_error<OutOfTime>(Step);
  return std::move(Ended);
}

llvm::Error Workspace::failure(const std::string &Command,
                               llvm::StringRef Output) const {
  constexpr size_t Lines = 8;
  const auto [Own, Refused] = Output.rsplit("\n" + RefusalNote.str());
  Output = Own;
  // A parallel build goes on for a while after its first error.
  size_t End = Output.find_insensitive("error:");
  for (int Line = 0; Line < 3 && End != llvm::StringRef::npos; ++Line)
    End = Output.find('\n', End + 1);
  std::vector<std::string> Notes = lastLines(Output.take_front(End), Lines);
  if (!Refused.empty())
    Notes.push_back(RefusalNote.str() + Refused.rtrim().str() +
                    "; to allow that, name the folder in FEP_WRITABLE");
  else if (Own.contains_insensitive("error:") || Own.contains("CMake Error"))
    Notes.push_back(
        "fep builds with Clang, whichever compiler the build names; if the "
        "project builds without fep, make it build with CC=" +
        printable(clangPath()) + " too");
  llvm::append_range(Notes, describeChangedFlags(Root));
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
  Workspace Configuring = *this;
  Configuring.Step = "the configuration of the build";
  return Configuring.run(Command, {std::string(ConfiguringVariable) + "=1"});
}

llvm::Error Workspace::build(const std::string &Command) const {
  std::vector<std::string> Watching = preloadVariables(Variables);
  Watching.push_back(FEP_WITNESS_VARIABLE "=" + buildWitness());
  return run(Command, Watching);
}

std::string Workspace::answerOf(const std::string &Command) const {
  const auto [Known, IsNew] = Answers->try_emplace(Command);
  if (!IsNew)
    return Known->second;
  Workspace Patient = *this;
  Patient.Deadline.reset();
  if (const auto Asked = llvm::expectedToOptional(Patient.attempt(Command)))
    Known->second = llvm::StringRef(Asked->Messages).trim();
  return Known->second;
}

} // namespace fep
