#include "project/TracedMake.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include <fmt/core.h>
#include <set>

namespace fep {

std::string shellIn(const Workspace &In, const std::string &Folder) {
  const auto Asked = llvm::expectedToOptional(
      In.attempt("make -s -C " + shellWord(Folder) +
                 " --eval='fep-shell: ; $(info fep-shell=$(SHELL))' fep-shell "
                 "2>/dev/null | sed -n 's/^fep-shell=//p'"));
  const llvm::StringRef Shell =
      Asked ? llvm::StringRef(Asked->Messages).trim() : "";
  return Shell.empty() ? "/bin/sh" : Shell.str();
}

llvm::Expected<bool> correctShells(const Workspace &In,
                                   llvm::ArrayRef<ShellCall> Calls,
                                   ShellLookup ShellIn) {
  std::set<std::string> Folders;
  for (const ShellCall &Each : Calls)
    if (Each.isRecipeLine())
      Folders.insert(Each.Folder);
  bool IsCorrected = false;
  for (const std::string &Folder : Folders) {
    const std::string Path =
        In.root() + "/bin/trace/shells" + Folder + "/shell";
    const std::string Own = ShellIn(Folder) + "\n";
    if (llvm::expectedToOptional(readFile(Path))
            .value_or(ShellIn(In.sources()) + "\n") == Own)
      continue;
    if (llvm::Error Problem = writeFile(Path, Own))
      return Problem;
    IsCorrected = true;
  }
  return IsCorrected;
}

std::string traced(const Workspace &In, const std::string &Command) {
  return "FEP_SHELL=" + shellWord(shellIn(In, In.sources())) + " " + Command +
         " SHELL=\"$FEP_ROOT/bin/trace/sh\" 'FEP_TARGET=$@' 'FEP_NEEDS=$^ $|'";
}

llvm::Error tookTooLong(const Workspace &In, const std::string &Command,
                        llvm::ArrayRef<ShellCall> Calls) {
  std::vector<std::string> Notes = {
      fmt::format("it may take {} times --timeout; raise that, or "
                  "name other targets in fep.toml, as in: test = "
                  "\"make quick-check\"",
                  MakeTimeFactor),
      "its output is in " + printable(In.log())};
  if (!Calls.empty())
    Notes.insert(Notes.begin(),
                 "it was running: " +
                     clipped(Calls.back().Arguments.back(), 200));
  return broken(
      fmt::format("'{}' does not end within {:g} s without any mutant",
                  printable(Command), MakeTimeFactor * In.TestSeconds),
      Notes);
}

} // namespace fep
