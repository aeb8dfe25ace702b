#include "project/Libtool.h"

#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <fstream>

namespace fep {

/// What the one group of \p Pattern matches in a whole line of \p Script.
static std::string captured(llvm::StringRef Script,
                            const std::string &Pattern) {
  llvm::SmallVector<llvm::StringRef> Parts;
  return llvm::Regex("^ *" + Pattern + "$", llvm::Regex::Newline)
                 .match(Script, &Parts)
             ? Parts[1].str()
             : "";
}

/// The start of the file at \p Path, which is all of it for a wrapper script.
static std::string scriptAt(const std::string &Path) {
  constexpr size_t MostBytes = 1 << 16;
  std::string Bytes(MostBytes, 0);
  Bytes.resize(std::ifstream(Path).read(Bytes.data(), MostBytes).gcount());
  return Bytes.starts_with("#!") ? Bytes : "";
}

void skipLibtoolItself(Test &T) {
  using llvm::sys::path::filename;
  const std::string &Starts = T.Command.Executable;
  llvm::ArrayRef<std::string> Words = T.Arguments;
  if (llvm::is_contained({"sh", "bash"}, filename(Starts)) && !Words.empty() &&
      filename(Words.front()) == "libtool")
    Words = Words.drop_front();
  else if (filename(Starts) != "libtool")
    return;
  Words = Words.drop_while([](llvm::StringRef Word) {
    return Word == "--quiet" || Word == "--silent";
  });
  if (Words.size() < 2 ||
      !llvm::is_contained({"--mode=execute", "execute"}, Words.front()))
    return;
  const auto PathOf = [&](const std::string &Word) -> std::string {
    return (std::filesystem::path(T.Command.Directory) / Word)
        .lexically_normal();
  };
  const auto IsWrapper = [&](const std::string &Word) {
    return llvm::sys::fs::is_regular_file(PathOf(Word)) &&
           llvm::StringRef(scriptAt(PathOf(Word)))
               .contains("temporary wrapper script for");
  };
  // libtool also replaces each wrapper among the arguments.
  if (!IsWrapper(Words[1]) || llvm::any_of(Words.drop_front(2), IsWrapper))
    return;
  T.Command.Executable = PathOf(Words[1]);
  T.Arguments = Words.drop_front(2).vec();
}

void skipLibtoolWrapper(Test &T) {
  TestCommand &Rules = T.Command;
  const std::string Bytes = scriptAt(Rules.Executable);
  const llvm::StringRef Script = Bytes;
  // The script itself must run if it links the program again, or if it is given
  // options of its own.
  if (!Script.starts_with("#!") || !Script.contains("\nrelink_command=\"\"") ||
      llvm::any_of(T.Arguments, [](llvm::StringRef Argument) {
        return Argument.starts_with("--lt-");
      }))
    return;
  const std::string Program =
      llvm::sys::path::parent_path(Rules.Executable).str() + "/" +
      captured(Script, "# .* - temporary wrapper script for (.+)");
  const std::string Folders =
      captured(Script, R"(LD_LIBRARY_PATH="([^$`\"]+):\$LD_LIBRARY_PATH")");
  if (Folders.empty() || !llvm::sys::fs::is_regular_file(Program))
    return;
  const std::string Others = valueOf("LD_LIBRARY_PATH", Rules.Environment);
  Rules.Executable = Program;
  Rules.Environment.push_back("LD_LIBRARY_PATH=" + Folders +
                              (Others.empty() ? "" : ":") + Others);
}

} // namespace fep
