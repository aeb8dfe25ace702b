#include "project/TracedMake.h"

#include "project/Runners.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace fep {

std::string shellIn(const Workspace &In, const std::string &Folder) {
  const std::string Shell =
      In.answerOf("make -s -C " + shellWord(Folder) +
                  " --eval='fep-shell: ; $(info fep-shell=$(SHELL))' fep-shell "
                  "2>/dev/null | sed -n 's/^fep-shell=//p'");
  return Shell.empty() ? "/bin/sh" : Shell;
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

void makeOutdated(llvm::ArrayRef<std::string> TargetPaths) {
  const std::filesystem::file_time_type LongAgo =
      std::chrono::file_clock::from_sys(
          std::chrono::system_clock::from_time_t(1));
  for (const std::string &Path : TargetPaths)
    if (std::error_code Ignored;
        std::filesystem::is_regular_file(Path, Ignored))
      std::filesystem::last_write_time(Path, LongAgo, Ignored);
}

std::string keepingFiles(llvm::ArrayRef<std::string> Files) {
  return Files.empty()
             ? ""
             : " " + shellWord("--eval=.SECONDARY: " + llvm::join(Files, " "));
}

std::vector<std::string> readList(const std::string &Path) {
  const std::string Bytes =
      llvm::expectedToOptional(readFile(Path)).value_or("");
  std::vector<std::string> Items;
  for (const llvm::StringRef Item : llvm::split(Bytes, '\0'))
    Items.push_back(Item.str());
  Items.pop_back();
  return Items;
}

std::vector<ShellCall> readCalls(const std::string &Trace) {
  std::set<std::filesystem::path> InOrder;
  for (const std::filesystem::path &File :
       std::filesystem::directory_iterator(Trace))
    if (File.extension() == ".words")
      InOrder.insert(std::filesystem::path(File).replace_extension());
  std::vector<ShellCall> Calls;
  for (const std::string Line : InOrder) {
    const std::vector<std::string> Words = readList(Line + ".words");
    if (Words.size() < 4)
      continue;
    ShellCall Next = {
        Line + ".words",
        Words[0],
        Words[1],
        Words[2],
        {Words.begin() + 3, Words.end()},
        ownVariables(readList(Line + ".environment")),
        readList(Line + ".wrote"),
        datesOf(Line + ".words").Changed,
        datesOf(Line + ".ended").Changed,
        std::filesystem::exists(Line),
        !llvm::expectedToOptional(readFile(Line)).value_or("").empty(),
        std::filesystem::exists(Line + ".built"),
        std::filesystem::exists(Line + ".nested"),
        std::filesystem::exists(Line + ".failed"),
        std::filesystem::exists(Line + ".forgiven"),
        std::filesystem::exists(Line + ".made")};
    Next.Make = llvm::StringRef(Line).rsplit('-').second;
    Next.ChangedFolder = std::erase(Next.Wrote, "/") > 0;
    Next.WasStopped = std::filesystem::exists(Line + ".stopped");
    Next.IsExcused =
        Next.WasStopped || std::filesystem::exists(Line + ".excused");
    // A call of Automake's driver has no target. It takes the target of the
    // line that calls it.
    if (const ShellCall *Outer = callAt(Calls, Next.Start);
        Outer && Next.Target.empty() && !Next.option("--test-name").empty())
      std::tie(Next.Target, Next.Needs) = std::tie(Outer->Target, Outer->Needs);
    Calls.push_back(std::move(Next));
  }
  return Calls;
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
